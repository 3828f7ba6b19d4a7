"""Slow answers, many hosts, PostgreSQL and a cluster."""

import asyncio
import os
import random
import threading
import time
from contextlib import contextmanager

import psycopg
import trustme

from tests.benchmarks import sites
from tests.benchmarks.measure import CACHE, CRAWLDB, crawl, fresh, median, report, timed
from tests.server import page
from tests.support import prose
from tests.workers.test_cluster import Dask


@contextmanager
def serving(answer, hosts, port):
    """`answer(host, path)` is a coroutine that gives a page's HTML."""

    async def talk(reader, writer):
        try:
            while True:
                path = (await reader.readuntil(b"\r\n\r\n")).split()[1].decode()
                body = (await answer(writer.get_extra_info("sockname")[0], path)).encode()
                head = b"HTTP/1.1 200 OK\r\nContent-Type: text/html\r\nContent-Length: %d\r\n\r\n"
                writer.write(head % len(body) + body)
        except (asyncio.IncompleteReadError, ConnectionError):
            writer.close()

    loop = asyncio.new_event_loop()
    server = loop.run_until_complete(asyncio.start_server(talk, hosts, port, backlog=1024))
    threading.Thread(target=loop.run_forever, daemon=True).start()
    yield f"http://{hosts[0]}:{port}/"
    loop.call_soon_threadsafe(server.close)


def run():
    slow_answers()
    many_hosts()
    default_pace()
    large_images()


def large_images():
    """A hundred of 1 MB over TLS, with four requests in flight."""
    authority, certificate = trustme.CA(), CACHE / "server.pem"
    authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(certificate)
    authority.cert_pem.write_to_path(CACHE / "ca.pem")
    images = {f"{number}.jpg": "x" * 1_000_000 for number in range(100)}
    index = page(extra="".join(f"<img src={name}>" for name in images))
    folder = sites.written("images", [("index.html", index), *images.items()])
    for protocol in ("HTTP/1.1", "HTTP/2"):
        log = fresh("access.log")
        with sites.nginx(folder, log, (certificate, protocol == "HTTP/2")) as url:
            command = CRAWLDB, "crawl", url, "--db", fresh("images.db"), "--concurrency", 4
            timed(*command, env={"REQUESTS_CA_BUNDLE": str(CACHE / "ca.pem")})
        connections = {line.split()[3] for line in log.read_text().splitlines()}
        report(f"100 large images over {protocol}", f"{len(connections)} connections")


def default_pace():
    """A made-up host, reached through a proxy on loopback that answers for it."""
    for label, size, seconds, workers in (
        ("flat 50 ms answers", 1500, 0.05, 99),
        ("one at a time, 50 ms", 400, 0.05, 1),
        ("one at a time, 200 ms", 150, 0.2, 1),
    ):
        rate, found_open = paced(size, seconds, asyncio.Semaphore(workers))
        report(f"default pace, {label}", f"{rate:.1f} pages/s, {found_open:.2f} open on average")


def paced(size, seconds, workers):
    flying, found_open = 0, []

    async def answer(_, url):
        nonlocal flying
        flying += 1
        found_open.append(flying)
        async with workers:
            await asyncio.sleep(seconds)
        flying -= 1
        return tree_page(url.rpartition("/")[2], size)

    with serving(answer, ["127.0.0.1"], sites.free_port()) as proxy:
        command = CRAWLDB, "crawl", "http://town.test/", "--db", fresh("paced.db")
        run = timed(*command, env={"http_proxy": proxy})
    return size / run.seconds, sum(found_open) / len(found_open)


def tree_page(name, size):
    number = int(name) if name.isdigit() else 0
    children = range(10 * number + 1, min(10 * number + 11, size))
    return page(*(f"/{child}" for child in children), extra=prose(name, 8))


def slow_answers(size=20_000):
    rng, flying, most = random.Random(0), 0, 0

    async def answer(_, path):
        nonlocal flying, most
        flying += 1
        most = max(most, flying)
        await asyncio.sleep(rng.expovariate(1 / 0.05))
        flying -= 1
        return tree_page(path[1:], size)

    with serving(answer, ["127.0.0.1"], sites.free_port()) as url:
        rate = size / crawl(url, "slow.db", "--concurrency", 32).seconds
    report(
        "50 ms answers, --concurrency 32",
        f"{rate:.0f} pages/s, {rate / 640:.1%} of 640, at most {most} in flight",
    )


def many_hosts():
    hosts, port = [f"127.0.0.{number}" for number in range(1, 202)], sites.free_port()
    links = [f"http://{host}:{port}/{number}" for host in hosts[1:] for number in range(20)]
    stalls, times = False, []

    async def answer(host, _):
        if host == hosts[0]:
            return page(*links)
        await asyncio.sleep(1000 if stalls and host == hosts[1] else 0.05)
        times.append(time.perf_counter())
        return ""

    with serving(answer, hosts, port) as url:
        for stalls in (False, True):
            began = time.perf_counter()
            crawl(url, "hosts.db", "--external", "--timeout", 10, "--retries", 0)
            report(
                f"200 hosts, {'one' if stalls else 'none'} stalling",
                f"the others done in {times[-1] - began:.2f} s",
            )


def run_scaling_out():
    """PostgreSQL is measured if CRAWLDB_TEST_POSTGRES names a server."""
    with sites.nginx(sites.real("java")) as url:
        local = median(lambda: crawl(url, "java.db"))
        report("Java API docs into SQLite", local)
        if server := os.environ.get("CRAWLDB_TEST_POSTGRES"):
            into = median(lambda: into_postgres(url, server))
            report("into PostgreSQL", into, f"{into.seconds / local.seconds:.2f} times SQLite's")
        fresh("scheduler.json")
        dask = Dask(CACHE)
        try:
            dask.add_worker(), dask.add_worker()
            time.sleep(5)
            remote = median(lambda: crawl(url, "java.db", "--cluster", dask.address))
        finally:
            for process in dask.processes:
                process.kill()
        report(
            "on two Dask workers",
            remote,
            f"{(remote.seconds - local.seconds) / 10.137:.2f} ms more a page",
        )


def into_postgres(url, server):
    with psycopg.connect(server, autocommit=True) as connection:
        connection.execute("CREATE SCHEMA crawldb_benchmark")
        try:
            return timed(
                CRAWLDB, "crawl", url, "--db", f"{server}?options=-csearch_path=crawldb_benchmark"
            )
        finally:
            connection.execute("DROP SCHEMA crawldb_benchmark CASCADE")
