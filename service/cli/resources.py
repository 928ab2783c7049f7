"""Commands that upload, list and delete what the service keeps."""

from typing import TYPE_CHECKING, Any

import click

from service.cli.options import Kind, connected, language_options, output_option, wait_option
from service.cli.terminal import plain, say, table, wants_json, write, write_json

if TYPE_CHECKING:
    from service.cli.client import Client

_COLUMNS = {
    "corpora": ["status", "instances"],
    "seeds": ["seeds", "classes", "version"],
    "models": ["method", "instances", "clusters", "classes", "default"],
}
limit_option = click.option("--limit", "-n", default=50, type=click.IntRange(1), show_default=True)


@click.command()
@click.argument("kind", type=Kind())
@click.argument("files", nargs=-1, required=True, type=click.Path(exists=True, allow_dash=True))
@click.option("--name", help="[default: the file's]")
@language_options
@wait_option
@connected
def upload(
    client: "Client",
    kind: str,
    files: tuple[str, ...],
    name: str | None,
    language: str | None,
    pipeline: str | None,
    wait: bool,
) -> None:
    """Upload files, and print an id for each.

    A folder is sent as one zip, and - is standard input.
    """
    from service.cli.sending import Sender

    sender = Sender(client, language, pipeline)
    for path in files:
        write([plain(sender.upload(kind, path, name)["id"])])
    if wait:
        sender.finish()


@click.command("list")
@click.argument("kind", type=Kind())
@limit_option
@output_option
@connected
def listing(client: "Client", kind: str, limit: int, style: str | None) -> None:
    """List corpora, seeds, lexicons, taxonomies or models."""
    show_list(client, kind, ["id", "name", "language", *_COLUMNS.get(kind, []), "created"], limit, style)


def show_list(
    client: "Client", collection: str, columns: list[str], limit: int, style: str | None, **query: Any
) -> None:
    items: list[dict[str, Any]] = []
    while True:
        page = client.get(collection, limit=min(1000, limit - len(items)), offset=len(items), **query)
        items += page["items"]
        if not page["items"] or len(items) >= min(limit, page["total"]):
            break
    show_items(items, columns, style)
    if page["total"] > len(items):
        say(f"The newest {len(items):,} of {page['total']:,}. --limit shows more.")


def show_items(items: list[dict[str, Any]], columns: list[str], style: str | None) -> None:
    if wants_json(style):
        write_json(items)
    else:
        write(table([columns, *([_cell(name, item.get(name)) for name in columns] for item in items)]))


def _cell(column: str, value: Any) -> Any:
    if isinstance(value, bool):
        return "yes" if value else ""
    if column == "created":
        return f"{value[:10]} {value[11:16]} UTC"
    if column == "result" and value:
        return value.get("model") or value.get("corpus") or "scores"
    return f"{value:.0%}" if column == "progress" else f"{value:,}" if isinstance(value, int) else value


@click.command()
@click.argument("kind", type=Kind())
@click.argument("ids", nargs=-1, required=True)
@connected
def delete(client: "Client", kind: str, ids: tuple[str, ...]) -> None:
    """Delete what nothing uses any more."""
    for each in ids:
        client.call("DELETE", kind, client.model_id(each) if kind == "models" else each)
        say(f"Deleted {each}.")


@click.command()
@click.argument("model")
@connected
def use(client: "Client", model: str) -> None:
    """Make a model the default."""
    chosen = client.call("PATCH", "models", client.model_id(model), body={"default": True})
    say(f"The default model is now {chosen['id']}.")
