"""The Flask app factory."""

import pkgutil
from importlib import import_module
from importlib.metadata import version
from typing import Any

import flask_smorest
import orjson
import yaml
from flask import Flask
from flask.json.provider import JSONProvider

from core.store.store import Store
from service import resources
from service.access import Guard
from service.api import IdConverter, dump_json
from service.library import Library
from service.observing import Observer
from service.problems import PROBLEM_TYPE, ProblemSchema, handle
from service.readiness import Readiness
from workers.broker import Broker
from workers.settings import Settings

_ABOUT = (
    "Verb senses, VerbNet classes and semantic roles. Offsets count Unicode code points, with the end exclusive. "
    "Errors are RFC 9457 problem documents. A key is needed only where the operator has set one."
)


class _Json(JSONProvider):
    def dumps(self, obj: Any, **_options: Any) -> str:
        return dump_json(obj).decode()

    def loads(self, s: str | bytes, **_options: Any) -> Any:
        return orjson.loads(s)


class _Api(flask_smorest.Api):
    ERROR_SCHEMA = ProblemSchema

    def _register_error_handlers(self) -> None:
        self._app.register_error_handler(Exception, handle)

    def _register_responses(self) -> None:
        self.DEFAULT_RESPONSE_CONTENT_TYPE = PROBLEM_TYPE
        super()._register_responses()
        del self.DEFAULT_RESPONSE_CONTENT_TYPE


def _routed_app() -> Flask:
    app = Flask("verbsense", static_folder=None, root_path=resources.__path__[0])
    app.json = _Json(app)
    app.url_map.converters["id"] = IdConverter
    app.url_map.merge_slashes = False
    options = {"info": {"description": _ABOUT}, "security": [{"key": []}, {}]}
    api = _Api(
        app, spec_kwargs={"title": "verbsense", "version": version("verbsense"), "openapi_version": "3.1.0"} | options
    )
    api.spec.components.security_scheme("key", {"type": "http", "scheme": "bearer"})
    for module in pkgutil.iter_modules(resources.__path__):
        blueprint = import_module(f"{resources.__name__}.{module.name}").blueprint
        (api if isinstance(blueprint, flask_smorest.Blueprint) else app).register_blueprint(blueprint)
    app.extensions["specification"] = api.spec
    return app


def openapi_yaml(app: Flask | None = None) -> str:
    plain = orjson.loads(dump_json((app or _routed_app()).extensions["specification"].to_dict()))
    return yaml.safe_dump(plain, sort_keys=False, allow_unicode=True, width=120)


def create_app(settings: Settings, store: Store, broker: Broker) -> Flask:
    app = _routed_app()
    library = Library(store)
    app.extensions.update(store=store, broker=broker, library=library, readiness=Readiness(library))
    app.before_request(Guard(app, settings))
    app.wsgi_app = Observer(app.wsgi_app)  # type: ignore[method-assign]
    return app
