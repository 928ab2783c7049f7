"""Runs `verbsense` with places at which a test can hold a worker, so that a fault strikes exactly there.

While the file PLACE exists in the folder TRAPS, a worker that comes there writes PLACE.PID and waits.
"""

import os
import sys
import time
from pathlib import Path

from core.prediction.model import Model
from service.cli import main
from workers import extract
from workers.work import Work


def hold(place):
    trap = Path(os.environ["TRAPS"]) / place
    if trap.exists():
        trap.with_suffix(f".{os.getpid()}").touch()
        while trap.exists():
            time.sleep(0.02)


def then_hold(owner, name, place):
    original = getattr(owner, name)

    def held(*arguments, **options):
        result = original(*arguments, **options)
        hold(place)
        return result

    setattr(owner, name, held)


then_hold(extract, "dump_items", "splitting")
then_hold(extract, "extract", "extraction")
then_hold(Work, "save_checkpoint", "sampling")
then_hold(Model, "write", "saving")
main(sys.argv[2:])
