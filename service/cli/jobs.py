"""Commands that list, follow and cancel jobs."""

from typing import TYPE_CHECKING

import click

from service.cli.options import connected, connection_options, output_option
from service.cli.resources import limit_option, show_items, show_list
from service.cli.terminal import say
from service.cli.training import show_result

if TYPE_CHECKING:
    from service.cli.client import Client

_COLUMNS = ["id", "type", "status", "progress", "stage", "created", "result", "error"]


@click.command("list")
@click.option("--status", type=click.Choice(["queued", "running", "succeeded", "failed", "cancelled"]))
@limit_option
@output_option
@connected
def _list(client: "Client", status: str | None, limit: int, style: str | None) -> None:
    """List the jobs, newest first."""
    show_list(client, "jobs", _COLUMNS, limit, style, status=status)


@click.group(commands=[_list], invoke_without_command=True)
@connection_options
@click.pass_context
def jobs(context: click.Context) -> None:
    """List, follow and cancel jobs.

    With no command, list them.
    """
    if context.invoked_subcommand is None:
        _list.invoke(_list.make_context("list", [], context))


@jobs.command()
@click.argument("job")
@output_option
@connected
def show(client: "Client", job: str, style: str | None) -> None:
    """Show a job as it stands."""
    show_items([client.get("jobs", job)], _COLUMNS, style)


@jobs.command()
@click.argument("job")
@output_option
@connected
def wait(client: "Client", job: str, style: str | None) -> None:
    """Follow a job to its end, and print its result."""
    from service.cli.progress import follow

    show_result(follow(client, job), style)


@jobs.command()
@click.argument("job")
@connected
def cancel(client: "Client", job: str) -> None:
    """Cancel a job."""
    client.call("POST", "jobs", job, "cancel")
    say(f"Cancelled {job}.")
