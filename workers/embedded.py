"""The embedded broker: a kombu transport over socket pairs that forked processes share.

Kombu's own file and database transports poll. Here a worker sleeps until a message comes. A message may be lost,
which costs nothing but time: it only says that the database may hold work.
"""

import select
import socket
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from queue import Empty
from typing import Any

from kombu.transport import virtual
from kombu.utils.json import dumps, loads


@cache
def ends_of(queue: str) -> tuple[socket.socket, socket.socket]:
    """The sending and the receiving end. Call it before forking the processes that are to share them."""
    return socket.socketpair(socket.AF_UNIX, socket.SOCK_DGRAM)


class Channel(virtual.Channel):
    do_restore = False

    def _put(self, queue: str, message: Any, **_options: Any) -> None:
        with suppress(BlockingIOError):  # A full queue already says enough.
            ends_of(queue)[0].send(dumps(message).encode(), socket.MSG_DONTWAIT)

    def _get(self, queue: str, timeout: float | None = None) -> Any:
        try:
            return loads(ends_of(queue)[1].recv(65536, socket.MSG_DONTWAIT))
        except BlockingIOError:
            raise Empty from None

    def _get_many(self, queues: Iterable[str], timeout: float | None = None) -> None:
        names = {ends_of(queue)[1]: queue for queue in queues}
        ready, _, _ = select.select(names, [], [], timeout)
        if not ready:
            raise Empty
        self.connection._deliver(self._get(names[ready[0]]), names[ready[0]])


class Transport(virtual.Transport):
    Channel = Channel
    driver_type = driver_name = "embedded"
    polling_interval = 0.005
