"""The `verbsense` command. Every module here imports what is slow inside its functions, so that --help is quick."""

from importlib import import_module

import click

from service.cli.options import connection_options

COMMANDS = {
    "serve": "serve.serve",
    "predict": "predict.predict",
    "train": "training.train",
    "evaluate": "training.evaluate",
    "upload": "resources.upload",
    "export": "export.export",
    "jobs": "jobs.jobs",
    "list": "resources.listing",
    "use": "resources.use",
    "delete": "resources.delete",
    "api": "serve.api",
    "worker": "serve.worker",
    "migrate": "serve.migrate",
    "prepare": "prepare.prepare",
    "openapi": "serve.openapi",
}
"""Each command's module and function, in the order of the help."""


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        module, _, function = COMMANDS.get(cmd_name, "").partition(".")
        return getattr(import_module(f"{__name__}.{module}"), function) if module else None


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(package_name="verbsense")
@connection_options
def main() -> None:
    """Verb senses, VerbNet classes and semantic roles.

    Exit codes: 0 done, 1 a local file failed, 2 a wrong command line, 3 the input was refused, 4 the job failed or was
    cancelled, 5 the service is unavailable, 6 the key was refused, 7 some texts got no answer, 130 interrupted.
    """
