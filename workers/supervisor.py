"""Forks processes, replaces those that die, and takes them along when it goes.

Children are forked from a process that has imported and loaded everything, so they start at once and share memory.
"""

import gc
import logging
import os
import select
import signal
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NoReturn

from core.store.tables import new_id

_STOPS = (signal.SIGTERM, signal.SIGINT, signal.SIGHUP)
_HANDLED = (*_STOPS, signal.SIGCHLD)
_TICK_SECONDS = 0.5

log = logging.getLogger(__name__)


@dataclass
class Child:
    role: str
    run: Callable[[str], None]  # Given the child's name, which is new at each start.
    grace: float  # Seconds that it may take to stop.
    name: str = ""
    pid: int | None = None
    started: float = float("-inf")


def _ending(status: int) -> str | None:
    code = os.waitstatus_to_exitcode(status)
    if code == -signal.SIGKILL:
        return "was killed by SIGKILL, which often means too little memory"
    if code < 0:
        return f"was killed by signal {-code} ({signal.strsignal(-code)})"
    return f"died with exit status {code}" if code else None


class Supervisor:
    def __init__(self, before_fork: Callable[[], None]) -> None:
        self.children: list[Child] = []
        self.before_fork = before_fork
        self.on_tick: list[Callable[[], None]] = []
        self.on_start: list[Callable[[Child], None]] = []  # Called in the child.
        self.on_exit: list[Callable[[Child, str | None], None]] = []  # Given how it ended, unless it ended well.
        self.stopping = False
        self._lifeline, self._held = os.pipe()

    def follow(self) -> None:
        """In a descendant: exit as soon as the supervisor is gone, even if it was killed."""

        def wait() -> None:
            os.read(self._lifeline, 1)
            os._exit(1)

        threading.Thread(target=wait, name="lifeline", daemon=True).start()

    def run(self) -> None:
        """Until a signal says to stop."""
        alarm, bell = os.pipe()
        os.set_blocking(bell, False)
        signal.set_wakeup_fd(bell, warn_on_full_buffer=False)
        for number in _HANDLED:
            signal.signal(number, self._note)
        sys.setswitchinterval(0.001)  # A thread that leaves a kernel soon gets to start the next.
        gc.freeze()
        gc.set_threshold(100_000, 10, 10)  # Parsing makes many containers and no cycles.
        try:
            while not self.stopping:
                for child in self.children:
                    if child.pid is None and time.monotonic() - child.started > 1:
                        self._start(child)
                for hook in self.on_tick:
                    hook()
                if select.select([alarm], [], [], _TICK_SECONDS)[0]:
                    os.read(alarm, 4096)
                self._collect()
        finally:
            self._stop()

    def _note(self, number: int, _frame: Any) -> None:
        self.stopping |= number in _STOPS

    def _start(self, child: Child) -> None:
        child.name, child.started = new_id(), time.monotonic()
        self.before_fork()
        signal.pthread_sigmask(signal.SIG_BLOCK, _HANDLED)
        try:
            child.pid = os.fork() or self._become(child)
        except OSError as error:
            log.error("could not start a process for %s: %s", child.role, error)
        finally:
            signal.pthread_sigmask(signal.SIG_UNBLOCK, _HANDLED)

    def _become(self, child: Child) -> NoReturn:
        code = 1
        try:
            os.close(self._held)
            signal.set_wakeup_fd(-1)
            for number in _HANDLED:
                signal.signal(number, signal.SIG_IGN if number == signal.SIGHUP else signal.SIG_DFL)
            signal.pthread_sigmask(signal.SIG_UNBLOCK, _HANDLED)
            self.follow()
            for hook in self.on_start:
                hook(child)
            child.run(child.name)
            code = 0
        except SystemExit as ended:
            code = ended.code if isinstance(ended.code, int) else int(ended.code is not None)
        except BaseException:
            log.exception("the %s process failed", child.role)
        finally:
            os._exit(code)

    def _collect(self) -> None:
        """As a container's first process, this also collects orphans."""
        with suppress(ChildProcessError):
            while (ended := os.waitpid(-1, os.WNOHANG))[0]:
                for child in [child for child in self.children if child.pid == ended[0]]:
                    child.pid, ending = None, None if self.stopping else _ending(ended[1])
                    if ending:
                        log.warning("the %s process %s %s", child.role, ended[0], ending)
                    for hook in self.on_exit:
                        hook(child, ending)

    def _stop(self) -> None:
        self.stopping, asked = True, time.monotonic()
        log.info("stopping")
        for child in self.children:
            if child.pid:
                os.kill(child.pid, signal.SIGTERM)
        while any(child.pid for child in self.children):
            for child in self.children:
                if child.pid and time.monotonic() - asked > child.grace:
                    os.kill(child.pid, signal.SIGKILL)
            time.sleep(0.02)
            self._collect()
