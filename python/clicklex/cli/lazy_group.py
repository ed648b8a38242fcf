"""A group of commands that imports only the one that runs, so that each starts quickly."""

from importlib import import_module
from typing import Any

import click
from click.core import ParameterSource

TAKES_ANYTHING = {"ignore_unknown_options": True, "allow_extra_args": True}


class LazyGroup(click.Group):
    """A group whose commands are the attribute `command` of modules in this package."""

    def __init__(self, name: str, modules: dict[str, str], **attributes: Any) -> None:
        super().__init__(name, **attributes)
        self._modules = modules

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self._modules)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self._modules:
            return None
        try:
            module = import_module(f"clicklex.cli.{self._modules[cmd_name]}")
        except ModuleNotFoundError as error:
            return _unavailable(cmd_name, error)
        command: click.Command = module.command
        return command


def _unavailable(name: str, error: ModuleNotFoundError) -> click.Command:
    """A stand-in for a command whose dependencies the prediction-only install lacks."""

    @click.command(name, hidden=True, add_help_option=False, context_settings=TAKES_ANYTHING)
    def command() -> None:
        raise click.ClickException(
            f"`{name}` needs the whole of clicklex, and {error.name} is not installed. "
            "In the checkout: pip install ."
        )

    return command


def runs_a_part(context: click.Context) -> bool:
    """Whether `train` or `evaluate` was given a part. Options before the part are refused."""
    part = context.invoked_subcommand
    if part and ParameterSource.COMMANDLINE in map(context.get_parameter_source, context.params):
        usage = f"clicklex {context.command.name} {part} [OPTIONS]"
        raise click.UsageError(f"Put the options last: {usage}")
    return bool(part)
