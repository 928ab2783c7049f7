"""What the store refuses, and how it fails."""

from sqlalchemy.exc import InterfaceError, InternalError, OperationalError, TimeoutError

from core.errors import InputError

DATABASE_FAULTS = (OperationalError, InterfaceError, InternalError, TimeoutError)
"""The database is away, busy or full. The same call may succeed later."""


class NotFound(InputError):
    """An id that names nothing."""


class Conflict(InputError):
    """A request that the present state rules out."""


class QueueFull(InputError):
    """Too many jobs are waiting."""


class StorageError(OSError):
    """The remote storage is away, or refuses. The same call may succeed later."""


class SchemaError(Exception):
    """The database belongs to another release."""
