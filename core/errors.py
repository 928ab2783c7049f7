"""Faults that are the caller's to mend. The message names the cause, the place and the remedy."""


class InputError(Exception):
    """An upload, a request or a configuration that cannot be used as it is."""


class LimitError(InputError):
    """Input past one of the limits in `core.limits`."""
