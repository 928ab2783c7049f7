"""Gunicorn's threaded worker, tuned for many short requests that are all computation."""

import mmap
import select
import time
from contextlib import suppress
from typing import Any

from gunicorn.http.errors import InvalidRequestLine, ParseException
from gunicorn.workers.gthread import TConn, ThreadWorker

from service.problems import PROBLEM_TYPE, document

_LINGER_MILLISECONDS = 50
_GIVE_WAY_SECONDS = 0.002
_SHED_SECONDS = 0.1  # Between two connections that are let go, so that the table of loads can catch up.


def assign_place(arbiter: Any, worker: "Worker") -> None:
    """Before a fork: give the worker an entry in the table of loads that all the workers share."""
    if not hasattr(arbiter, "loads"):
        arbiter.loads = mmap.mmap(-1, arbiter.cfg.workers)
    taken = {other.place for other in arbiter.WORKERS.values()}
    worker.loads = arbiter.loads
    worker.place = next((place for place in range(len(arbiter.loads)) if place not in taken), 0)


class Worker(ThreadWorker):
    loads: mmap.mmap
    place: int
    _shed_at = 0.0

    def _load(self) -> int:
        return self.nr_conns - len(self.keepalived_conns) - len(self.pending_conns)

    def _is_busier(self) -> bool:
        return self._load() > min(self.loads[:]) + 1

    def notify(self) -> None:
        """Called on each turn of the main loop."""
        self.loads[self.place] = min(self._load(), 255)
        super().notify()

    def accept(self, listener: Any) -> None:
        """Give way to an idler process. Clients that connect together would otherwise all stay with one core."""
        if self._is_busier():
            time.sleep(_GIVE_WAY_SECONDS)
        super().accept(listener)

    def handle(self, conn: TConn) -> Any:
        """A busy connection keeps its thread while there are threads to spare, which saves two hand-overs a request."""
        poller = select.poll()
        poller.register(conn.sock, select.POLLIN)
        conn.data_ready = conn.data_ready or bool(poller.poll(0))
        while (outcome := super().handle(conn)) is True:
            if not (self.alive and self._load() < self.cfg.threads and poller.poll(_LINGER_MILLISECONDS)):
                break
        if outcome is False:
            # This waits for the client to close too. In the main loop, it would hold up every other connection.
            with suppress(OSError):
                conn.close(graceful=True)
        return outcome

    def handle_request(self, req: Any, conn: TConn) -> Any:
        """Ask a client to connect anew while another process is idler, as one that started later is."""
        if self._is_busier() and time.monotonic() > self._shed_at + _SHED_SECONDS:
            self._shed_at = time.monotonic()
            req.force_close()
        return super().handle_request(req, conn)

    def handle_error(self, req: Any, client: Any, addr: Any, exc: Exception) -> None:
        """Gunicorn would answer in HTML, and log the faulty line, which may hold a key."""
        if not isinstance(exc, ParseException):
            return super().handle_error(req, client, addr, exc)
        cause = f"The request is not valid HTTP, or its URL or headers are too long ({type(exc).__name__})."
        if isinstance(exc, InvalidRequestLine):
            cause += " Percent-encode spaces and all but ASCII in the URL, as `curl --url-query q=TEXT` does."
        body = document(400, cause)
        head = f"HTTP/1.1 400 Bad Request\r\nConnection: close\r\nContent-Type: {PROBLEM_TYPE}\r\n"
        with suppress(OSError):
            client.sendall(f"{head}Content-Length: {len(body)}\r\n\r\n".encode() + body)
        return None

    def finish_request(self, conn: TConn, fs: Any) -> None:
        if conn.sock.fileno() < 0:  # Closed by `handle`.
            self.nr_conns -= 1
        else:
            super().finish_request(conn, fs)
