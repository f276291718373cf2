"""`mazegame play`, `mazegame edit`, and the other ways to open a full-screen view.

Textual is slow to import, so each function imports it last, once its input is known to be good.
"""

import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import NoReturn, Unpack

import click

from mazegame.cli.names import game_named
from mazegame.cli.options import INVERT, LEGEND, PATH, PIXELS, level_options
from mazegame.cli.output import fail, problems_are_fatal, terminal_is_dumb, working
from mazegame.core.level import Level
from mazegame.core.verdict import Verdict
from mazegame.formats.levelfile.header import Options
from mazegame.formats.problems import LevelError
from mazegame.gameplay.chapters import NO_LEVELS, chapters
from mazegame.gameplay.daily import as_daily
from mazegame.gameplay.session import from_file, titled
from mazegame.rules import judge
from mazegame.search.question import Costs


def _claim_terminal(*, after_pipe: bool = False) -> None:
    """Exit with an error unless there is a terminal to draw on, and prepare it for Textual.

    Call this before importing Textual, which reads the environment as it loads. With `after_pipe`,
    standard input may have carried a maze or a route, so keys are read from the terminal itself.
    """
    windows = sys.platform == "win32"
    drawn_on = sys.stdout if windows else sys.stderr
    if after_pipe and not os.isatty(0):
        with suppress(OSError):
            os.dup2(os.open("CONIN$", os.O_RDWR) if windows else sys.stderr.fileno(), 0)
    others = "check, solve, generate and convert work without one."
    if not all(stream and stream.isatty() for stream in (sys.stdin, drawn_on)):
        fail(f"This needs a terminal. {others}")
    if terminal_is_dumb():
        fail(f"This needs a terminal that can move its cursor, and TERM is dumb. {others}")
    if os.environ.get("NO_COLOR") == "":
        del os.environ["NO_COLOR"]  # An empty value should mean unset, but Textual obeys it.
    if windows:
        # A Windows console reports no colours until escape codes are switched on, and Textual asks
        # before it does that. Every console that can run Textual has full colour.
        os.environ.setdefault("TEXTUAL_COLOR_SYSTEM", "truecolor")


def open_menu(folder: Path | None = None, **options: Unpack[Options]) -> NoReturn:
    with problems_are_fatal(folder):
        if folder and not chapters(folder):
            raise LevelError([NO_LEVELS])
    _claim_terminal()
    from mazegame.ui.app import run
    from mazegame.ui.screens.menu.screen import MenuScreen

    sys.exit(run(lambda: MenuScreen(folder, options)))


@click.command()
@click.argument("name", type=PATH)
@level_options
def play(name: str, **options: Unpack[Options]) -> None:
    """Play a maze file, a folder of them, a level code, a seed or today's puzzle.

    A seed is a name such as doors-normal-48213 or descent-48213. Today's puzzles are daily-beacon
    and daily-doors. If there is a file of that name, the file is played.
    """
    if name == "-":
        raise click.UsageError("play reads keys from standard input, so it needs a file.")
    if os.path.isdir(name):  # noqa: PTH112 (pathlib raises on a name as long as a code)
        open_menu(Path(name), **options)
    with problems_are_fatal(name), working(f"Opening {name}"):
        game = game_named(name)
        if not game:
            game = as_daily(from_file(Path(name), options))
        elif any(value is not None and value is not False for value in options.values()):
            fail(f"{name} is the same for everyone, so it takes no options.")
    _claim_terminal()
    from mazegame.ui.app import run
    from mazegame.ui.screens.play.screen import screen_for

    sys.exit(run(lambda: screen_for(game)))


def open_replay(level: Level, path: Path, verdict: Verdict, actions: str) -> None:
    """Animate `actions` on the level, and return when the viewer closes it."""
    _claim_terminal(after_pipe=True)
    from mazegame.ui.app import run
    from mazegame.ui.screens.replay import RouteScreen

    if status := run(lambda: RouteScreen(titled(level, path), verdict, actions)):
        sys.exit(status)


def open_search(
    level: Level, path: Path, algorithm: str, costs: Costs | None, limit: int | None
) -> NoReturn:
    """Animate a route search. A doors level has no exit to search for, so show its solution."""
    _claim_terminal(after_pipe=True)
    from mazegame.ui.app import run
    from mazegame.ui.screens.replay import ProofScreen
    from mazegame.ui.screens.watch import WatchScreen

    level = titled(level, path)
    if not level.exits:
        with working("Judging the doors"):
            verdict = judge(level)
        sys.exit(run(lambda: ProofScreen(level, verdict)))
    sys.exit(run(lambda: WatchScreen(level, algorithm, costs, limit)))


@click.command()
@click.argument("file", type=PATH)
@LEGEND
@PIXELS
@INVERT
def edit(file: str, **options: Unpack[Options]) -> None:
    """Open the editor on a new or existing maze."""
    from mazegame.editor.document import Document

    if file == "-":
        raise click.UsageError("edit reads keys from standard input, so it needs a file.")
    with problems_are_fatal(file), working(f"Reading {file}"):
        document = Document(Path(file), options)
    _claim_terminal()
    from mazegame.ui.app import run
    from mazegame.ui.screens.editor.screen import EditScreen

    sys.exit(run(lambda: EditScreen(document)))
