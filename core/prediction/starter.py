"""The English model that ships in the package."""

from pathlib import Path

STARTER_ID = "starter"


def starter_path() -> Path:
    return Path(__file__).with_name("starter.npz")
