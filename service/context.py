"""What a view works with. Each is valid inside a request."""

from typing import Any, cast

from flask import current_app
from werkzeug.local import LocalProxy

from core.store.store import Store
from service.library import Library
from workers.broker import Broker


def _part(name: str) -> Any:
    return LocalProxy(lambda: current_app.extensions[name])


store = cast(Store, _part("store"))
library = cast(Library, _part("library"))
broker = cast(Broker, _part("broker"))
