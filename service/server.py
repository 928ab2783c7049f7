"""Gunicorn, on a socket that the supervisor holds, so that connections wait while it is replaced."""

import logging
import os
import socket
import struct
from collections.abc import Callable
from typing import Any

from flask import Flask
from gunicorn.app.base import BaseApplication
from gunicorn.glogging import Logger

from core.errors import InputError
from service.access import is_loopback
from service.threads import Worker, assign_place
from workers.settings import Settings

_THREADS = 64  # Started as they are needed. Most wait for a slow upload or download.
_SILENCE_SECONDS = 60  # A client that neither sends nor reads for so long loses its thread.


def listen(host: str, port: int, settings: Settings) -> socket.socket:
    if not (is_loopback(host) or settings.api_key or settings.read_key):
        raise InputError(f"Listening on {host} would let anyone in. Set VERBSENSE_API_KEY, or use 127.0.0.1.")
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host.strip("[]"), port), family=family, backlog=2048)
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else error
        raise InputError(f"Cannot listen on {host}, port {port}: {cause}. Choose another --host or --port.") from error
    for option in (socket.SO_RCVTIMEO, socket.SO_SNDTIMEO):  # Accepted sockets inherit them.
        listener.setsockopt(socket.SOL_SOCKET, option, struct.pack("ll", _SILENCE_SECONDS, 0))
    return listener


class _Logger(Logger):
    """Through the service's own handler."""

    def setup(self, cfg: Any) -> None:
        self.error_log.propagate = True
        self.error_log.setLevel(logging.WARNING)


class Server(BaseApplication):
    def __init__(self, app: Flask, listener: socket.socket, settings: Settings, after_fork: Callable[[], None]) -> None:
        self.app = app
        self.options = {
            "bind": f"fd://{os.dup(listener.fileno())}",
            "workers": settings.api_processes,
            "worker_class": Worker,
            "pre_fork": assign_place,
            "threads": _THREADS,
            "keepalive": 75,
            "timeout": 300,
            "graceful_timeout": settings.grace_seconds,
            "worker_tmp_dir": os.environ.get("PROMETHEUS_MULTIPROC_DIR"),
            "logger_class": _Logger,
            "control_socket_disable": True,
            "post_fork": lambda _arbiter, _worker: after_fork(),
        }
        super().__init__()

    def load_config(self) -> None:
        for name, value in self.options.items():
            self.cfg.set(name, value)

    def load(self) -> Flask:
        return self.app
