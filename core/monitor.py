"""How long work reports to whoever runs it."""

from core.arrays import Arrays


class Monitor:
    """Does nothing. A job overrides it to record progress, to cancel and to keep checkpoints."""

    def progress(self, stage: str, fraction: float) -> None:
        """Say how far `stage` has come, from 0 to 1. Cheap, so call it at least every second; raises on cancel."""

    def likelihood(self, sweep: int, value: float) -> None:
        """Add a point to the live convergence curve."""

    def checkpoint_due(self) -> bool:
        return False

    def save_checkpoint(self, state: Arrays) -> None:
        """Keep `state` for `load_checkpoint`, should this work be started again."""

    def load_checkpoint(self) -> Arrays | None:
        return None
