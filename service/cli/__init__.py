"""The `verbsense` command. Every module here imports what is slow inside its functions, so that --help is quick."""

from importlib import import_module

import click

COMMANDS = {
    "serve": "serve",
    "api": "serve",
    "worker": "serve",
    "migrate": "serve",
    "openapi": "serve",
}
"""Each command's module, in the order of the help."""


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return getattr(import_module(f"{__name__}.{COMMANDS[cmd_name]}"), cmd_name) if cmd_name in COMMANDS else None


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(package_name="verbsense")
def main() -> None:
    """Verb senses, VerbNet classes and semantic roles."""
