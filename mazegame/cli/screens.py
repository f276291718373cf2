"""The commands that take over the terminal."""

import os
import sys
from pathlib import Path
from typing import Unpack

from mazegame.cli.output import fail, problems_are_fatal, working
from mazegame.core.level import Level
from mazegame.core.verdict import Verdict
from mazegame.formats.header import Options
from mazegame.formats.problems import LevelError
from mazegame.play.campaign import NO_LEVELS, chapters
from mazegame.rules import judge
from mazegame.search.question import Costs


def _require_terminal() -> None:
    # Textual reads standard input and draws on standard error.
    if not all(stream and stream.isatty() for stream in (sys.stdin, sys.stderr)):
        fail("This needs a terminal. check, solve, generate and convert work without one.")


def open_menu(folder: Path | None = None, **options: Unpack[Options]) -> None:
    with problems_are_fatal(folder):
        if folder and not chapters(folder):
            raise LevelError([NO_LEVELS])
    _require_terminal()
    from mazegame.ui.app import run
    from mazegame.ui.screens.menu.screen import MenuScreen

    sys.exit(run(lambda: MenuScreen(folder, options)))


def open_level(path: Path, **options: Unpack[Options]) -> None:
    from mazegame.play.session import from_file

    with problems_are_fatal(path), working(f"Judging {path}"):
        session = from_file(path, options)
    _require_terminal()
    from mazegame.ui.app import run
    from mazegame.ui.screens.play.screen import PlayScreen

    sys.exit(run(lambda: PlayScreen(session)))


def _take_keys() -> None:
    if not os.isatty(0) and sys.stderr.isatty():
        os.dup2(sys.stderr.fileno(), 0)  # The input used up the pipe; keys come from the terminal.
    _require_terminal()


def open_replay(level: Level, path: Path, verdict: Verdict, actions: str) -> None:
    """Returns when the viewer leaves."""
    _take_keys()
    from mazegame.play.session import titled
    from mazegame.ui.app import run
    from mazegame.ui.screens.route import RouteScreen

    if status := run(lambda: RouteScreen(titled(level, path), verdict, actions)):
        sys.exit(status)


def open_search(level: Level, path: Path, algorithm: str, costs: Costs | None) -> None:
    _take_keys()
    from mazegame.play.session import titled
    from mazegame.ui.app import run
    from mazegame.ui.screens.play.replay import ReplayScreen
    from mazegame.ui.screens.watch import WatchScreen

    level = titled(level, path)
    if not level.exits:
        with working("Judging the doors"):
            verdict = judge(level)
        sys.exit(run(lambda: ReplayScreen(level, verdict)))
    sys.exit(run(lambda: WatchScreen(level, algorithm, costs)))


def open_editor(path: Path, options: Options) -> None:
    from mazegame.editor.document import Document

    with problems_are_fatal(path), working(f"Reading {path}"):
        document = Document(path, options)
    _require_terminal()
    from mazegame.ui.app import run
    from mazegame.ui.screens.editor.screen import EditScreen

    sys.exit(run(lambda: EditScreen(document)))
