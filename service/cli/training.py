"""Commands that train and evaluate, from files or from what the service has already."""

from typing import TYPE_CHECKING, Any

import click

from service.cli.options import connected, output_option, training_options, wait_option
from service.cli.terminal import plain, say, table, wants_json, write, write_json

if TYPE_CHECKING:
    from service.cli.client import Client

# Corpora go last: they are the largest, and a fault in a smaller file should come first.
_INPUTS = {"gold": "seeds", "seeds": "seeds", "lexicon": "lexicons", "taxonomy": "taxonomies", "corpora": "corpora"}
_SECTIONS = ("overall", "seeded", "unseeded", "senses")


@click.command()
@click.argument("corpora", nargs=-1, required=True, metavar="CORPUS...")
@training_options
@click.option("--name", help="For the model.")
@click.option("--default", "make_default", is_flag=True, help="Make it the default model.")
@wait_option
@connected
def train(client: "Client", make_default: bool, wait: bool, **request: Any) -> None:
    """Train a model from files, and print its id.

    Each CORPUS is a file, a folder or the id of an earlier upload. With --no-wait, print the job's id.

    \b
    verbsense train news.txt.gz --seeds labels.xlsx --name news --default
    """
    if make_default and not wait:
        raise click.UsageError("--default needs the finished model. Leave out --no-wait, or run `verbsense use` later.")
    if job := _run(client, {"type": "train", **request}, wait):
        model = client.get("models", job["result"]["model"])
        say("Trained on {instances:,} instances: {clusters:,} clusters, {classes:,} classes.".format_map(model))
        if outside := model["classes_outside_lexicon"]:
            say(f"Labels that the lexicon lacks, each now a class of its own: {', '.join(outside)}")
        show_result(job, None)
        if make_default:
            client.call("PATCH", "models", model["id"], body={"default": True})


@click.command()
@click.argument("gold", nargs=-1, required=True)
@click.option("--model", "-m", help="An id or a name.  [default: the default model]")
@click.option("--corpus", "corpora", multiple=True, metavar="FILE|ID", help="Train on these anew for each run.")
@click.option("--runs", type=click.IntRange(1), help="With --corpus: how many models to train and score.")
@click.option("--split", type=click.Choice(["given", "paper"]), help="With --corpus: `paper` draws seeds from GOLD.")
@training_options
@output_option
@wait_option
@connected
def evaluate(client: "Client", style: str | None, wait: bool, **request: Any) -> None:
    """Score a model on gold labels, beside baselines.

    Each GOLD is a file in any format for seeds, or the id of a seed set.
    """
    training = ("runs", "split", "seeds", "lexicon", "taxonomy", "warm_start", "method", "config")
    if request["corpora"] and request["model"]:
        raise click.UsageError("Give --model to score a stored model, or --corpus to train and score, and not both.")
    if not request["corpora"]:
        if extra := [key for key in training if request[key]]:
            raise click.UsageError(f"--{extra[0].replace('_', '-')} is for training, so it needs --corpus.")
        model = client.get("models", client.model_id(request["model"] or "default"))
        request |= {"model": model["id"], "language": request["language"] or model["language"]}
    if job := _run(client, {"type": "evaluate", **request}, wait):
        show_result(job, style)


def _run(client: "Client", request: dict[str, Any], wait: bool) -> dict[str, Any] | None:
    from service.cli.progress import follow
    from service.cli.sending import Sender

    sender = Sender(client, request.pop("language"), request.pop("pipeline"))
    if method := request.pop("method"):
        request["config"]["method"] = method
    request = {key: value for key, value in request.items() if value}
    inputs = {
        key: request[key] if isinstance(request[key], tuple) else [request[key]] for key in _INPUTS if key in request
    }
    sender.check([(_INPUTS[key], source) for key, sources in inputs.items() for source in sources])
    for key, sources in inputs.items():
        ids = [sender.id_of(_INPUTS[key], source) for source in sources]
        request[key] = ids if isinstance(request[key], tuple) else ids[0]
    job = client.call("POST", "jobs", body=request)
    if not wait:
        write([plain(job["id"])])
        return None
    say(f"Submitted the job {job['id']}.")
    sender.finish()
    return follow(client, job["id"])


def show_result(job: dict[str, Any], style: str | None) -> None:
    """The id of what the job made, or its scores."""
    result = job["result"]
    if job["type"] != "evaluate":
        write([plain(result["model" if job["type"] == "train" else "corpus"])])
    elif wants_json(style):
        write_json([result])
    else:
        write([f"{result['instances']:,} gold instances, {result['skipped']:,} skipped; runs: {result['runs']}"])
        for section in filter(result.get, _SECTIONS):
            systems = result[section]
            rows = [[name, *(_figure(each.get(name)) for each in systems.values())] for name in systems["model"]]
            write(["", *table([[section, *systems], *rows])])


def _figure(figure: dict[str, float] | None) -> str | None:
    if figure is None:
        return None
    return f"{figure['mean']:5.1f}" + (f" ± {figure['deviation']:.1f}" if figure["deviation"] else "")
