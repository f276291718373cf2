"""The commands that take over the terminal."""

import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import NoReturn, Unpack

from mazegame.cli.names import game_named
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
    """Call before importing Textual, which reads the environment as it loads."""
    windows = sys.platform == "win32"
    drawn_on = sys.stdout if windows else sys.stderr
    if after_pipe and not os.isatty(0):  # A maze or a route came down a pipe, so the keys cannot.
        with suppress(OSError):
            os.dup2(os.open("CONIN$", os.O_RDWR) if windows else sys.stderr.fileno(), 0)
    others = "check, solve, generate and convert work without one."
    if not all(stream and stream.isatty() for stream in (sys.stdin, drawn_on)):
        fail(f"This needs a terminal. {others}")
    if terminal_is_dumb():
        fail(f"This needs a terminal that can move its cursor, and TERM is dumb. {others}")
    if os.environ.get("NO_COLOR") == "":
        del os.environ["NO_COLOR"]  # Empty means unset (no-color.org), but not to Textual.
    if windows:
        # A console denies having colours until escape codes are switched on, which Textual does
        # only after it has asked. Every console that can run it has them all.
        os.environ.setdefault("TEXTUAL_COLOR_SYSTEM", "truecolor")


def open_menu(folder: Path | None = None, **options: Unpack[Options]) -> None:
    with problems_are_fatal(folder):
        if folder and not chapters(folder):
            raise LevelError([NO_LEVELS])
    _claim_terminal()
    from mazegame.ui.app import run
    from mazegame.ui.screens.menu.screen import MenuScreen

    sys.exit(run(lambda: MenuScreen(folder, options)))


def open_game(name: str, **options: Unpack[Options]) -> None:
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
    """Returns when the viewer leaves."""
    _claim_terminal(after_pipe=True)
    from mazegame.ui.app import run
    from mazegame.ui.screens.replay import RouteScreen

    if status := run(lambda: RouteScreen(titled(level, path), verdict, actions)):
        sys.exit(status)


def open_search(level: Level, path: Path, algorithm: str, costs: Costs | None) -> NoReturn:
    _claim_terminal(after_pipe=True)
    from mazegame.ui.app import run
    from mazegame.ui.screens.replay import ProofScreen
    from mazegame.ui.screens.watch import WatchScreen

    level = titled(level, path)
    if not level.exits:
        with working("Judging the doors"):
            verdict = judge(level)
        sys.exit(run(lambda: ProofScreen(level, verdict)))
    sys.exit(run(lambda: WatchScreen(level, algorithm, costs)))


def open_editor(path: Path, options: Options) -> None:
    from mazegame.editor.document import Document

    with problems_are_fatal(path), working(f"Reading {path}"):
        document = Document(path, options)
    _claim_terminal()
    from mazegame.ui.app import run
    from mazegame.ui.screens.editor.screen import EditScreen

    sys.exit(run(lambda: EditScreen(document)))
