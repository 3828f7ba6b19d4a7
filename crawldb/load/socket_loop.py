"""One thread that runs every libcurl transfer of a worker."""

import select
import socket
import threading
from collections import deque
from collections.abc import Callable
from contextlib import suppress

import pycurl

OnSend = Callable[[], None] | None
OnEnd = Callable[[int, str], None]  # given libcurl's code, 0 for success, and its message

_MOST_CONNECTIONS = 128


class SocketLoop:
    def __init__(self) -> None:
        self._multi = pycurl.CurlMulti()
        self._multi.setopt(pycurl.M_MAXCONNECTS, _MOST_CONNECTIONS)
        self._new: deque[tuple[pycurl.Curl, OnSend, OnEnd]] = deque()
        self._running: dict[pycurl.Curl, OnEnd] = {}
        self._waker, self._woken = socket.socketpair()
        self._closed = False
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    def add(self, curl: pycurl.Curl, on_send: OnSend, on_end: OnEnd) -> None:
        """From any thread. The callbacks run in the loop's."""
        self._new.append((curl, on_send, on_end))
        if threading.get_ident() != self._thread.ident:
            self._wake()

    @property
    def has_crashed(self) -> bool:
        return not self._closed and not self._thread.is_alive()

    def close(self) -> None:
        """Transfers under way are dropped."""
        self._closed = True
        self._wake()

    def _run(self) -> None:
        with self._waker, self._woken:
            while not self._closed:
                self._step()
                if not self._new:
                    self._wait()
        for curl in self._running:
            self._multi.remove_handle(curl)
        self._multi.close()

    def _step(self) -> None:
        started = [self._new.popleft() for _ in range(len(self._new))]
        for curl, _, on_end in started:
            self._running[curl] = on_end
            self._multi.add_handle(curl)
        self._multi.perform()
        for _, on_send, _ in started:
            if on_send:
                on_send()
        _, succeeded, failed = self._multi.info_read()
        for curl, code, message in [*((curl, 0, "") for curl in succeeded), *failed]:
            self._multi.remove_handle(curl)
            self._running.pop(curl)(code, message)

    def _wait(self) -> None:
        readable, writable, _ = self._multi.fdset()
        wanted_ms = self._multi.timeout()
        # libcurl leaves out a socket numbered past 1,023, so that one has to be polled for.
        most_ms = (50 if readable or writable else 2) if self._running else 10_000
        wait_ms = min(wanted_ms, most_ms) if wanted_ms >= 0 else most_ms
        woken = self._woken.fileno()
        if woken in _wait_for([*readable, woken], writable, wait_ms):
            self._woken.recv(4096)

    def _wake(self) -> None:
        with suppress(OSError):  # it has closed
            self._waker.send(b".")


def _wait_for(readable: list[int], writable: list[int], milliseconds: int) -> list[int]:
    if not hasattr(select, "poll"):  # Windows, whose select() takes any socket
        return select.select(readable, writable, writable, milliseconds / 1000)[0]
    poller = select.poll()
    for descriptor in {*readable, *writable}:
        reads, writes = descriptor in readable, descriptor in writable
        poller.register(descriptor, select.POLLIN * reads | select.POLLOUT * writes)
    return [descriptor for descriptor, _ in poller.poll(milliseconds)]
