"""The command that downloads assignments, classes, seeds and models."""

import codecs
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

from service.cli.options import connected
from service.cli.terminal import inert, write

if TYPE_CHECKING:
    from service.cli.client import Client

_FORMATS = ["jsonl", "csv", "conllu"]
_PATHS = {"assignments": "assignments", "lexicon": "lexicon", "model": "archive"}


@click.command()
@click.argument("what", type=click.Choice([*_PATHS, "seeds"]))
@click.argument("source", metavar="[ID]", required=False)
@click.option(
    "--output",
    "-o",
    type=click.Path(dir_okay=False, allow_dash=True),
    default="-",
    help="Ending in .gz, it is gzipped.",
)
@click.option(
    "--format", "style", type=click.Choice(_FORMATS), help="Of assignments.  [default: by --output, or jsonl]"
)
@click.option("--min-count", type=click.IntRange(1), help="Instances that an induced member needs.  [default: 2]")
@click.option("--min-share", type=click.FloatRange(0, 1), help="Their least share of the verb's.  [default: 0.1]")
@connected
def export(
    client: "Client", what: str, source: str | None, output: str, style: str | None, **thresholds: float | None
) -> None:
    """Export assignments, a lexicon, a model or seeds.

    ID is a model's id or name, and the default model if it is left out; for seeds, it is the seed set's id.

    \b
    verbsense export assignments news -o verbs.csv
    """
    if style and what != "assignments":
        raise click.UsageError("--format is for assignments.")
    if what != "lexicon" and any(value is not None for value in thresholds.values()):
        raise click.UsageError("--min-count and --min-share are for a lexicon.")
    if what in ("lexicon", "model") and output == "-" and sys.stdout.isatty():
        raise click.UsageError(f"A {what} is a zip file. Name one with --output.")
    if what == "seeds":
        if source is None:
            raise click.UsageError("Give the seed set's id. `verbsense list seeds` shows them.")
        _save(client.download("seeds", source, "export"), output)
        return
    if what == "assignments" and not style:
        ending = Path(output.lower().removesuffix(".gz")).suffix[1:]
        if ending in ("xlsx", "xls", "tsv"):
            raise click.UsageError(f"Assignments are not written as .{ending}. Use .csv, which spreadsheets open.")
        style = ending if ending in _FORMATS else "jsonl"
    _save(
        client.download("models", client.model_id(source or "default"), _PATHS[what], format=style, **thresholds),
        output,
    )


def _save(blocks: Iterator[bytes], output: str) -> None:
    """A file appears, or replaces an older one, only once it is whole."""
    import gzip
    from tempfile import TemporaryDirectory

    path = Path(output).resolve()
    if output == "-" and sys.stdout.isatty():
        rest = ""
        for text in codecs.iterdecode(blocks, "utf-8-sig"):
            *lines, rest = (rest + text).split("\n")
            write("\t".join(map(inert, line.removesuffix("\r").split("\t"))) for line in lines)
    elif output == "-" or (Path(output).exists() and not path.is_file()):
        with click.open_file(output, "wb") as stream:
            stream.writelines(blocks)
    else:
        with TemporaryDirectory(prefix=".verbsense-", dir=path.parent) as folder:
            part = Path(folder) / path.name
            with gzip.open(part, "wb", compresslevel=3) if path.suffix == ".gz" else part.open("wb") as file:
                file.writelines(blocks)
            part.replace(path)
