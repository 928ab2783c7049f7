"""`verbsense prepare`."""

import click

from core.errors import InputError


@click.command()
@click.option("--language", "-l", "languages", multiple=True, help="Besides English. Repeat for several.")
def prepare(languages: tuple[str, ...]) -> None:
    """Fetch the pipelines and compile the kernels now.

    Otherwise each happens on first use. Afterwards the service needs no network.
    """
    from workers.rehearsal import rehearse

    try:
        for step in rehearse(languages):
            click.echo(f"Preparing {step}")
    except InputError as error:
        raise click.ClickException(str(error)) from error
