"""The command line, run in this process."""

import shlex

from click.testing import CliRunner

from mazegame.cli.commands import cli


def run(line, stdin=None):
    return CliRunner().invoke(cli, shlex.split(line), stdin, catch_exceptions=False)
