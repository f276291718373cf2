"""The `mazegame` command, which sets up the output streams and runs a subcommand."""

import errno
import gc
import io
import os
import sys
from collections import UserDict
from importlib import import_module
from typing import Any

import click

from mazegame import __version__
from mazegame.cli.output import fail
from mazegame.core.kernels.flags import COMPILED

_BUILD = "compiled" if COMPILED else "plain Python"
_STDOUT = 1
_MODULES = {name: name for name in ("check", "convert", "generate", "replay", "solve")}
_MODULES |= {"edit": "screens", "play": "screens"}


class _LazyCommands(UserDict[str, Any]):
    """Imports each subcommand only when it is asked for, so that the program starts quickly."""

    def __getitem__(self, name: str) -> Any:
        command = getattr(import_module(f"mazegame.cli.{self.data[name]}"), name)
        # Click wraps a short help that it is given, but cuts off one that it takes from the help.
        command.short_help = command.help.partition("\n\n")[0]
        return command


def main() -> None:
    # Start-up makes many objects and almost no garbage. Putting off collection makes it 5% faster.
    gc.set_threshold(500_000)
    if isinstance(getattr(sys.stdout, "buffer", None), io.RawIOBase):
        # Under PYTHONUNBUFFERED, Python does not notice when only part of a write succeeds. So use
        # a buffered stream. The output still comes at once, since Click flushes every write.
        sys.stdout = open(_STDOUT, "w", encoding=sys.stdout.encoding, closefd=False)  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    arguments = sys.argv[1:]
    if sys.platform == "win32":
        from mazegame.cli import windows

        windows.prepare_output()
        arguments = list(windows.expanded(arguments))
    try:
        try:
            cli(arguments, prog_name="mazegame")
        finally:
            click.echo(nl=False)  # Flushes standard output.
    except OSError as error:  # Such as a full disk under standard output.
        if sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename:
            sys.exit(1)  # This is how Windows reports a pipe whose reader has closed it.
        fail(f"{error.strerror or error}.")
    finally:
        # Output that could not be written is still in the buffer. Python would try it again as it
        # shuts down, and print a traceback, so it is sent nowhere.
        os.dup2(os.open(os.devnull, os.O_WRONLY), _STDOUT)


@click.group(
    commands=_LazyCommands(_MODULES),
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(__version__, message=f"mazegame %(version)s ({_BUILD} search)")
@click.pass_context
def cli(context: click.Context) -> None:
    """Cross a maze on a few compass presses. With no command, this opens the menu."""
    if not context.invoked_subcommand:
        from mazegame.cli.screens import open_menu

        open_menu()
