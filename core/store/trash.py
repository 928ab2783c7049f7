"""Removal of files, noted in the same transaction as its reason so that a crash leaves no orphans."""

import logging
import time

from sqlalchemy import Connection, Select, delete, exists, insert, select

from core.store.database import Database
from core.store.files import Files
from core.store.tables import trash, units

log = logging.getLogger(__name__)


def discard(db: Connection, folder: str, job: str | None = None, after: float = 0) -> None:
    """Have `folder` removed in `after` seconds, once no unit of `job` can write to it any more."""
    retrieve(db, folder)
    db.execute(insert(trash).values(folder=folder, job=job, due=time.time() + after))


def retrieve(db: Connection, folder: str) -> None:
    db.execute(delete(trash).where(trash.c.folder == folder))


def due_folders() -> Select:
    return select(trash.c.folder).where(trash.c.due <= time.time(), ~exists().where(units.c.job == trash.c.job))


def empty_trash(database: Database, files: Files) -> None:
    """What cannot be removed now stays for the next time."""
    with database.read() as db:
        folders = db.scalars(due_folders()).all()
    for folder in folders:
        try:
            files.remove(folder)
        except OSError as error:
            log.warning("Could not remove the folder %s yet: %s", folder, error)
            with database.write() as db:
                discard(db, folder, after=30)
        else:
            with database.write() as db:
                retrieve(db, folder)
