"""How a command ends."""

from enum import IntEnum
from typing import IO, Any

import click

from service.cli.terminal import say


class Exit(IntEnum):
    LOCAL = 1  # A file here cannot be read or written. click gives 2 to a wrong command line.
    REFUSED = 3
    JOB_FAILED = 4
    UNAVAILABLE = 5
    KEY = 6
    PARTLY_ANSWERED = 7
    INTERRUPTED = 130


class Failure(click.ClickException):
    def __init__(self, code: Exit, message: str) -> None:
        super().__init__(message)
        self.exit_code = int(code)  # type: ignore[misc]

    def show(self, file: IO[Any] | None = None) -> None:
        for number, line in enumerate(self.message.split("\n")):
            say(("       " if number else "Error: ") + line)
