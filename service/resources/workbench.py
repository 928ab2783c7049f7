"""The annotator's workbench: static files that hold no data and call only the public API."""

from pathlib import Path

from flask import Blueprint, Response, send_from_directory

blueprint = Blueprint("workbench", __name__)
blueprint.public = True  # type: ignore[attr-defined]

_FOLDER = Path(__file__).parents[1] / "workbench"
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; base-uri 'none'; "
    "form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'; trusted-types 'none'"
)
# Windows' registry may give scripts a type that browsers refuse for modules.
_TYPES = {".js": "text/javascript", ".css": "text/css"}


@blueprint.get("/")
def page() -> Response:
    return file("index.html")


@blueprint.get("/workbench/<path:name>")
def file(name: str) -> Response:
    reply = send_from_directory(_FOLDER, name, mimetype=_TYPES.get(Path(name).suffix))
    reply.headers.update({"Content-Security-Policy": _POLICY, "Referrer-Policy": "no-referrer"})
    return reply
