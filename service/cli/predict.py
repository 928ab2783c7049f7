"""The command that labels text."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

import click

from core import limits
from service.cli.exits import Exit, Failure
from service.cli.options import connected, output_option
from service.cli.terminal import plain, table, wants_json, write, write_json

if TYPE_CHECKING:
    from service.cli.client import Client

_BATCH_TEXTS, _AT_ONCE = 100, 4


@click.command()
@click.argument("texts", nargs=-1, metavar="[TEXT]...")
@click.option(
    "--file",
    "-f",
    "files",
    multiple=True,
    type=click.Path(exists=True, dir_okay=False, allow_dash=True),
    help="In any format for corpora. Repeat for several.",
)
@click.option("--model", "-m", default="default", help="An id or a name.  [default: the default model]")
@click.option("--alternatives", type=click.IntRange(0), help="How many next best clusters to give.")
@click.option("--tags", is_flag=True, help="Add tokens and BIO tags to JSON Lines.")
@click.option("--vector", is_flag=True, help="Add the whole distribution over clusters to JSON Lines.")
@output_option
@connected
def predict(
    client: "Client", texts: tuple[str, ...], files: tuple[str, ...], model: str, style: str | None, **options: Any
) -> None:
    """Give each verb its class, sense and roles.

    With no TEXT and no --file, read standard input: a text a line, JSON Lines or CoNLL-U.

    \b
    verbsense predict "We sold the car."
    """
    from concurrent.futures import ThreadPoolExecutor

    # The default may change meanwhile, and one run should be one model's.
    request = options | {"model": client.model_id(model)}
    files = files or (() if texts else ("-",))
    groups: Iterable[list[Any]] = [list(texts)]
    if files:
        from itertools import chain

        from service.cli.queries import query_groups

        groups = chain(groups, query_groups(files, client.get("models", request["model"])["language"]))

    def ask(batch: list[Any]) -> list[dict[str, Any]]:
        return client.call("POST", "predict", body=request | {"sentences": batch})["results"]

    unanswered = 0
    pool = ThreadPoolExecutor(_AT_ONCE)
    try:
        for group in groups:
            for results in pool.map(ask, _batches(group)):
                unanswered += sum("error" in result for result in results)
                if wants_json(style):
                    write_json(results)
                else:
                    write(line for result in results for line in _lines(result, options["alternatives"] or 0))
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
    if unanswered:
        raise Failure(Exit.PARTLY_ANSWERED, f"No answer for {unanswered:,} of the texts. Their results say why.")


def _batches(queries: list[Any]) -> Iterator[list[Any]]:
    batch: list[Any] = []
    size = 0
    for query in queries:
        length = len(str(query))
        if batch and (len(batch) == _BATCH_TEXTS or size + length > limits.BATCH_CHARACTERS // 4):
            yield batch
            batch, size = [], 0
        batch.append(query)
        size += length
    if batch:
        yield batch


def _lines(result: dict[str, Any], alternatives: int) -> list[str]:
    lines = [plain(result["text"])]
    for verb in result["verbs"]:
        marks = [name for name in ("passive", "negated") if verb.get(name)]
        marks += [f"modal: {verb['modal']}"] if verb.get("modal") else []
        marks += ["not in the lexicon"] if verb.get("in_lexicon") is False else []
        lines += table(
            [[verb["text"], _name(verb), f"{verb['probability']:.0%}", verb["sense"], ", ".join(marks)]], "  "
        )
        others = [f"{_name(other)} {other['probability']:.0%}" for other in verb["alternatives"][:alternatives]]
        lines += [plain(f"    or {', '.join(others)}")] if others else []
        rows = [
            [each["role"] or f"({each.get('adjunct') or 'no role'})", each["slot"], each["text"]]
            for each in verb["arguments"]
        ]
        lines += table(rows, "    ")
    if not result["verbs"]:
        lines.append(plain(f"  error: {result['error']}") if "error" in result else "  no verbs")
    return [*lines, ""]


def _name(choice: dict[str, Any]) -> str:
    return choice["class"] or f"cluster {choice['cluster'] or '-'}"
