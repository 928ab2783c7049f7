"""What the commands that call the service have in common."""

import json
from collections.abc import Callable
from functools import wraps
from typing import Any

import click

from core.errors import InputError
from service.cli.exits import Exit, Failure

COLLECTIONS = {
    "corpus": "corpora",
    "seeds": "seeds",
    "lexicon": "lexicons",
    "taxonomy": "taxonomies",
    "model": "models",
}
Command = Callable[..., None]


def together(*options: Callable[[Command], Command]) -> Callable[[Command], Command]:
    def decorate(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


def _remember(context: click.Context, option: click.Parameter, value: str | None) -> None:
    if value is not None:
        context.meta[f"verbsense.{option.name}"] = value


connection_options = together(
    click.option(
        "--url",
        expose_value=False,
        callback=_remember,
        help="The service.  [default: VERBSENSE_URL, or http://127.0.0.1:8000]",
    ),
    click.option("--api-key", expose_value=False, callback=_remember, help="[default: VERBSENSE_API_KEY]"),
)
output_option = click.option(
    "--format", "style", type=click.Choice(["table", "jsonl"]), help="[default: table on a terminal, jsonl in a pipe]"
)
language_options = together(
    click.option("--language", "-l", help="An ISO 639 code.  [default: en]"),
    click.option("--pipeline", help="A spaCy pipeline that the service has been given."),
)
wait_option = click.option("--wait/--no-wait", default=True, help="Follow the job to its end.  [default: wait]")


def connected(command: Command) -> Command:
    """Give `command` a Client as its first argument."""

    @wraps(command)
    def run(**arguments: Any) -> None:
        from os import environ

        from service.cli.client import Client

        given = click.get_current_context().meta
        url = given.get("verbsense.url") or environ.get("VERBSENSE_URL") or "http://127.0.0.1:8000"
        # Where the service runs, the variable may list several keys.
        key = given.get("verbsense.api_key") or environ.get("VERBSENSE_API_KEY", "").partition(",")[0]
        try:
            command(Client(url, key), **arguments)
        except KeyboardInterrupt:
            raise Failure(Exit.INTERRUPTED, "Interrupted.") from None
        except InputError as error:
            raise Failure(Exit.REFUSED, str(error)) from None
        except BrokenPipeError:
            raise
        except OSError as error:
            raise Failure(Exit.LOCAL, f"{error.filename or 'A file'}: {error.strerror or error}.") from None

    return connection_options(run)


class Kind(click.Choice):
    """A kind of resource, in the singular or the plural, as its collection."""

    def __init__(self) -> None:
        super().__init__(list(COLLECTIONS))

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> str:
        return value if value in COLLECTIONS.values() else COLLECTIONS[super().convert(value, param, ctx)]


def _settings(_context: click.Context, _option: click.Parameter, values: tuple[str, ...]) -> dict[str, Any]:
    config: dict[str, Any] = {}
    for value in values:
        key, equals, setting = value.partition("=")
        whole = value.lstrip().startswith("{")
        if not whole and not equals:
            raise click.BadParameter(f"{value!r} is neither KEY=VALUE nor a JSON object.")
        try:
            config |= json.loads(value) if whole else {key: json.loads(setting)}
        except ValueError as error:
            if whole:
                raise click.BadParameter(f"not valid JSON ({error}).") from None
            config[key] = setting
    return config


training_options = together(
    click.option("--seeds", "-s", multiple=True, metavar="FILE|ID", help="Labelled verbs. Repeat for several."),
    click.option("--lexicon", metavar="FILE|ID", help="VerbNet XML, or a zip or folder of it."),
    click.option("--taxonomy", metavar="FILE|ID", help="Categories of nouns."),
    click.option("--warm-start", metavar="MODEL", help="Start from this model, and keep its cluster ids."),
    click.option("--method", type=click.Choice(["default", "joint", "stepwise", "em"])),
    click.option(
        "--config",
        "-c",
        multiple=True,
        metavar="KEY=VALUE",
        callback=_settings,
        help="A key of the configuration, such as clusters=200, or a JSON object of them. Repeat for several.",
    ),
    language_options,
)
