"""The OpenAPI document, and Swagger UI from files that are installed with the service."""

from functools import cache
from pathlib import Path

import flask_swagger_ui
from flask import Blueprint, Response, current_app

from service.api import json_reply
from service.app import openapi_yaml

blueprint = Blueprint(
    "docs", __name__, static_folder=Path(flask_swagger_ui.__file__).with_name("dist"), static_url_path="/docs"
)
blueprint.public = True  # type: ignore[attr-defined]

_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>verbsense API</title>
<link rel="stylesheet" href="docs/swagger-ui.css">
<link rel="icon" href="docs/favicon-32x32.png">
<div id="docs"></div>
<script src="docs/swagger-ui-bundle.js"></script>
<script>
  SwaggerUIBundle({url: "openapi.json", dom_id: "#docs", validatorUrl: null, deepLinking: true, tryItOutEnabled: true});
</script>
</html>
"""


@blueprint.get("/docs")
def page() -> str:
    return _PAGE


@blueprint.get("/openapi.json")
def as_json() -> Response:
    return json_reply(current_app.extensions["specification"].to_dict())


@cache
def _yaml() -> str:
    return openapi_yaml(current_app)


@blueprint.get("/openapi.yaml")
def as_yaml() -> Response:
    return Response(_yaml(), content_type="application/yaml")
