"""The live site that the guides crawl. To follow them, run: python -m tests.example_site"""

from contextlib import contextmanager

from tests.server import Server, page

ADDRESS = "http://127.0.0.1:8000/"  # as the guides spell it


def routes():
    return {"/": page(title="Home")}


@contextmanager
def serving():
    server = Server(routes())
    try:
        yield server.url
    finally:
        server.stop()
