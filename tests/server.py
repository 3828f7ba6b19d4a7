"""A loopback web server that a test programs with a dict, and that logs what it is asked."""

import hashlib
import socket
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass
class Reply:
    body: str | bytes = ""
    status: int = 200
    headers: dict = field(default_factory=dict)


@dataclass
class Request:
    method: str
    path: str
    headers: object
    at: float
    status: int | None = None
    body: bytes = b""


def page(*hrefs, title="A page", extra=""):
    links = "".join(f'<a href="{href}">to {href}</a>\n' for href in hrefs)
    return f"<!doctype html><title>{title}</title>\n{links}{extra}"


def redirect(location, status=301, **headers):
    return Reply(status=status, headers={"Location": location, **headers})


def typed(body, content_type, **headers):
    return Reply(body, headers={"Content-Type": content_type, **headers})


class Server(ThreadingHTTPServer):
    """A route is HTML, a status, a `Reply`, bytes for the wire, an iterator of those, or a
    function of the request that gives one. The route "*" takes every other path."""

    request_queue_size = 256

    def __init__(self, routes, host="127.0.0.1", port=0, tls=None, etags=False):
        super().__init__((host, port), Handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.routes, self.etags = routes, etags
        self.origin = f"http{'s' * bool(tls)}://{host}:{self.server_port}"
        self.url = self.origin + "/"
        self.log = []
        self.in_flight = self.most_in_flight = 0
        self.lock = threading.Lock()
        self.clients = set()
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def paths(self):
        """What was asked for, apart from robots.txt, the sitemap and made-up URLs."""
        asked = [r.path for r in self.log if r.path not in ("/robots.txt", "/sitemap.xml")]
        return [path for path in asked if "crawldb-probe-" not in path]

    def first_requests(self):
        """The same without repeats. A blank or alike answer is asked for again, after a control."""
        return list(dict.fromkeys(self.paths()))

    def stop(self):
        self.shutdown()
        self.server_close()
        for client in list(self.clients):
            with suppress(OSError):
                client.shutdown(socket.SHUT_RDWR)

    def handle_error(self, request, client_address):
        """A client may hang up at any point."""


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        server = self.server
        request = Request(self.command, self.requestline.split()[1], self.headers, time.monotonic())
        request.body = self.rfile.read(int(self.headers["Content-Length"] or 0))
        with server.lock:
            server.clients.add(self.connection)
            server.log.append(request)
            server.in_flight += 1
            server.most_in_flight = max(server.most_in_flight, server.in_flight)
        try:
            route = server.routes.get(request.path, server.routes.get("*", 404))
            route = route(request) if callable(route) else route
        finally:
            with server.lock:
                server.in_flight -= 1
        if isinstance(route, str | int | Reply):
            self.answer(request, route)
        else:
            self.close_connection = True
            for piece in [route] if isinstance(route, bytes) else route:
                self.wfile.write(piece)

    do_HEAD = do_POST = do_GET

    def answer(self, request, reply):
        if not isinstance(reply, Reply):
            reply = Reply(reply) if isinstance(reply, str) else Reply(status=reply)
        body = reply.body.encode() if isinstance(reply.body, str) else reply.body
        request.status = reply.status
        headers = {"Content-Type": "text/html", **reply.headers}
        if self.server.etags and reply.status == 200:
            headers["ETag"] = f'"{hashlib.sha1(body).hexdigest()}"'
            if self.headers["If-None-Match"] == headers["ETag"]:
                request.status, body = 304, b""
        self.send_response(request.status)
        for name, value in {"Content-Length": len(body), **headers}.items():
            if value is not None:
                self.send_header(name, value)
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(body)

    def log_message(self, *_):
        pass
