"""The sites to crawl, and nginx to serve them on loopback."""

import random
import shutil
import socket
import subprocess
from contextlib import contextmanager

from tests.benchmarks.measure import CACHE
from tests.support import wait_until

REAL = {
    "java": ("openjdk-17-doc", "openjdk-17-jre-headless/api"),
    "postgresql": ("postgresql-doc-15", "postgresql-doc-15/html"),
    "python": ("python3.11-doc", "python3.11/html"),
    "sqlite": ("sqlite3-doc", "sqlite3"),
}


def need(program, package):
    if not shutil.which(program):
        subprocess.run(
            f"apt-get update -qq && apt-get install -y -qq {package}", shell=True, check=True
        )


def real(name):
    """These link to public hosts: never crawl them with --external."""
    package, folder = REAL[name]
    if not (CACHE / package).exists():
        script = f"apt-get download -qq {package} && dpkg -x {package}_*.deb {package}"
        subprocess.run(script, shell=True, check=True, cwd=CACHE, stderr=subprocess.DEVNULL)
    return CACHE / package / "usr/share/doc" / folder


def written(name, pages):
    """A folder with these (path, HTML) pairs, made once."""
    folder = CACHE / "generated" / name
    if not (folder / ".done").exists():
        for path, text in pages:
            try:
                (folder / path).write_text(text)
            except FileNotFoundError:
                (folder / path).parent.mkdir(parents=True)
                (folder / path).write_text(text)
        (folder / ".done").touch()
    return folder


def path_of(number):
    return f"section{number // 1000}/page{number}.html" if number else "index.html"


def generated(size):
    """Twenty links a page: a menu of three, a tree that reaches every page, and the rest random."""

    def pages():
        rng = random.Random(size)
        for number in range(size):
            targets = [0, 1, 2, *range(4 * number + 1, min(4 * number + 5, size))]
            targets += [rng.randrange(size) for _ in range(20 - len(targets))]
            links = "".join(f'<li><a href="/{path_of(to)}">Page {to}</a>\n' for to in targets)
            dead = '<a href="/gone.html">Gone</a>' * (number % 1000 == 999)
            yield (
                path_of(number),
                f"<!doctype html><title>Page {number}</title><ul>\n{links}</ul>{dead}",
            )

    return written(f"random-{size}", pages())


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def nginx(folder, log=None, tls=None):
    """Gives the URL of the folder's index.html.

    `log` gets each answer's time, status, size and connection. `tls` is a certificate file, and
    whether to offer HTTP/2.
    """
    need("nginx", "nginx-light")
    port, secure = free_port(), ""
    if tls:
        secure = f"ssl {'http2' * tls[1]}; ssl_certificate {tls[0]}; ssl_certificate_key {tls[0]}"
    (CACHE / "nginx.conf").write_text(
        f"""daemon off; master_process off; pid {CACHE}/nginx.pid; error_log stderr crit;
        events {{ worker_connections 4096; }}
        http {{ include /etc/nginx/mime.types; sendfile on; keepalive_requests 10000000;
            log_format brief '$msec $status $body_bytes_sent $connection';
            access_log {f"{log} brief" if log else "off"};
            server {{ listen 127.0.0.1:{port} {secure}; root {folder}; }} }}"""
    )
    with subprocess.Popen(["nginx", "-e", "stderr", "-c", CACHE / "nginx.conf"]) as server:
        try:
            wait_until(lambda: is_listening(port))
            yield f"http{'s' * bool(tls)}://127.0.0.1:{port}/index.html"
        finally:
            server.terminate()
