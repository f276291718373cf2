"""`mazegame check`: says whether each level is valid and can be won, and finds duplicates."""

import json
import os
import re
import sys
import time
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple, cast

import click

from mazegame.cli.options import (
    PATH,
    flag,
    level_options,
)
from mazegame.cli.output import is_folder, source_of, working
from mazegame.cli.results import FileResult, for_github
from mazegame.core.level import Level
from mazegame.core.text import counted, shortened
from mazegame.core.verdict import Verdict
from mazegame.editor.suggestion import Suggestion, suggest
from mazegame.formats.checking import WARNINGS, diagnose, difficulty_of, locate_flaw
from mazegame.formats.levelfile.header import Options
from mazegame.formats.loading import MazeFile, load, read_maze
from mazegame.formats.problems import LevelError, Problem
from mazegame.gameplay.chapters import NO_LEVELS, SPECIAL, is_special, maze_files
from mazegame.rules import judge
from mazegame.rules.protocol import Flaw

_HARD_TO_CURE = ("hasty-player-wins", "idle-terrain", "no-reasoning", "unfair-fork")
_SHORTEST_PAUSE = 0.1
"""`check --watch` waits at least this many seconds between two polls of the files."""
_PAUSE_RATIO = 10
"""`check --watch` sleeps this many times as long as a poll took, to spare the CPU."""


class DuplicateFinder:
    """Remembers the levels that it is given, to tell when two files hold the same one."""

    def __init__(self) -> None:
        self._first_paths: dict[int, str] = {}

    def add(self, path: str, level: Level, verdict: Verdict) -> Flaw | None:
        """Remember a level, and return a warning if an earlier file holds the same one."""
        maze = level.grid, level.start, level.exits, level.specials
        play = level.rule, level.light, verdict.compass, verdict.steps
        first = self._first_paths.setdefault(hash((maze, play)), path)
        if first == path or Path(first).absolute() == Path(path).absolute():
            return None
        cure = "Remove one of the two files, or change the maze in one of them."
        return Flaw("duplicate-level", f"This file holds the same level as {first}.", cure)

    def add_rest_of_repository(self, files: Sequence[str]) -> None:
        """Remember every level that git tracks, other than the given files.

        The pre-commit hook needs this to find duplicates, since it is given only the changed files,
        and a long list of them is split over several processes.
        """
        import subprocess  # Slow to import, and only the pre-commit hook needs it.

        listing = subprocess.run(["git", "ls-files", "-z", ":(icase)*.maze"], capture_output=True)
        others = {*map(Path, os.fsdecode(listing.stdout).split("\0")[:-1])} - {*map(Path, files)}
        for path in sorted(filter(Path.is_file, others)):
            with suppress(LevelError):
                self.add(str(path), level := load(path), judge(level))


class Checker(NamedTuple):
    """The arguments of one `mazegame check` command, and the methods that carry it out."""

    paths: Sequence[str]
    output_format: str
    strict: bool
    quiet: bool
    explain: bool
    ignored: Collection[str]
    as_hook: bool
    options: Options

    def run(self) -> bool:
        """Print every result, and return whether every file passed."""
        objects, annotations, files, failed = [], [], self._files(), 0
        # A lone file cannot be a duplicate, and hashing a very large one takes time.
        duplicates = DuplicateFinder() if len(files) > 1 or self.as_hook else None
        if duplicates and self.as_hook:
            duplicates.add_rest_of_repository(files)
        for path in files:
            with working(f"Judging {path}"):
                result = self._examine(path, duplicates)
            if not result.winnable or (self.strict and result.problems):
                failed += 1
            if self.quiet and not (result.problems or result.read_as):
                continue
            if self.output_format == "json":
                objects.append(result.as_json(explain=self.explain))
            elif self.output_format == "github":
                annotations += [*result.as_annotations()]
            else:
                click.echo("\n".join(result.as_quiet_text() if self.quiet else result.as_text()))
        for line in for_github(annotations):
            click.echo(line)
        if self.output_format == "json":
            click.echo(json.dumps(objects))
        elif len(files) > 1 and not self.quiet:
            passed = len(files) - failed
            click.echo(f"{counted(len(files), 'file')}: {passed:,} passed, {failed:,} failed")
        return not failed

    def watch(self) -> bool:
        """Check again after every change until Ctrl+C, and return whether the last check passed."""
        passed = False
        with suppress(KeyboardInterrupt):
            for _ in changes(self._files):
                if self.output_format == "text":
                    click.clear()
                passed = False  # A check that Ctrl+C interrupts has not passed.
                passed = self.run()
                click.echo("Watching the files for changes. Press Ctrl+C to stop.", err=True)
        return passed

    def _files(self) -> list[str]:
        """List the files to check. A folder with no levels stays in the list, to be reported."""
        files: list[str] = []
        for path in self.paths:
            found = maze_files(Path(path), with_special=True) if is_folder(path) else []
            files += map(str, found) if found else [path]
        return files

    def _examine(self, path: str, duplicates: DuplicateFinder | None) -> FileResult:
        if is_folder(path) and not maze_files(Path(path)):
            return FileResult(path, [NO_LEVELS])
        if is_special(path) and path not in self.paths:
            return FileResult(path, [SPECIAL])
        file = None
        try:
            file = read_maze(source_of(path), **self.options)
            problems, level, verdict = diagnose(file)
        except LevelError as error:
            return FileResult(path, error.problems, read_as=file.read_as if file else None)
        if duplicates and (twin := duplicates.add(path, level, verdict)):
            problems.append(locate_flaw(twin, file, "warning"))
        ignored = {*self.ignored, *file.ignored}
        problems = [problem for problem in problems if problem.code not in ignored]
        if not self.explain:
            return FileResult(path, [*map(_with_pointer, problems)], level, verdict, file.read_as)
        suggestion = suggest(level, verdict, ignored) if problems else None
        advice = _with_lines(suggestion, file) if suggestion else None
        difficulty = difficulty_of(level, verdict)
        return FileResult(path, problems, level, verdict, file.read_as, difficulty, advice)


def _with_pointer(problem: Problem) -> Problem:
    """Add "Run check --explain" to a problem whose advice names no tile and no number."""
    if problem.code in _HARD_TO_CURE and not problem.cure.startswith("Set "):
        return problem._replace(cure=f"{problem.cure} Run check --explain for a suggestion.")
    return problem


def _with_lines(suggestion: Suggestion, file: MazeFile) -> str:
    """Return the text of a suggested change, with the line and column of each tile it names."""
    text = suggestion.text
    for line, column, tile in map(file.symbols.locate, suggestion.tiles):
        if line and tile:
            text += f" Tile {tile[0]},{tile[1]} is at line {line}, column {column}."
    return text


def _warning_codes(_context: object, _option: object, values: Sequence[str]) -> set[str]:
    codes = {code.strip().lower() for value in values for code in value.split(",")} - {""}
    if others := sorted(codes.difference(WARNINGS)):
        raise click.BadParameter(
            f"{shortened(others[0])!r} is not a warning, and errors cannot be ignored. "
            f"The warnings are {', '.join(WARNINGS)}."
        )
    return codes


class _CheckCommand(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Treat an existing file like -x.maze as a path, not an option: pre-commit omits `--`."""
        are_files = [re.fullmatch(r"(?is)-.*\.maze", arg) and os.path.lexists(arg) for arg in args]
        pairs = zip(args, are_files, strict=True)
        return super().parse_args(ctx, [f"./{arg}" if is_file else arg for arg, is_file in pairs])


@click.command(cls=_CheckCommand)
@click.argument("paths", type=PATH, nargs=-1, required=True)
@flag(
    "--explain", help="Say how hard each level is, and suggest a change that removes its warnings."
)
@flag("--strict", help="Fail if a level has any warning, and not only if it has an error.")
@click.option(
    "--ignore",
    "ignored",
    metavar="CODE",
    multiple=True,
    callback=_warning_codes,
    help="Turn off one kind of warning, such as duplicate-level.",
)
@flag("-q", "--quiet", help="Print only errors, warnings and any guesses made in reading a file.")
@click.option(
    "--output-format", type=click.Choice(["text", "json", "github"]), help="[default: text]"
)
@flag("--json", "as_json", help="Print a JSON list of the results.")
@flag("--watch", help="Check the levels again each time a file is saved.")
@flag("--pre-commit", "as_hook", hidden=True)
@level_options
def check(
    paths: Sequence[str], output_format: str | None, as_json: bool, watch: bool, **rest: Any
) -> None:
    """Validate levels, and say whether each can be won.

    PATHS are maze files, folders of *.maze files, level codes, endless codes, daily-beacon or
    daily-doors.
    """
    if watch and "-" in paths:
        raise click.UsageError("--watch needs files, not standard input.")
    if as_json and output_format not in (None, "json"):
        raise click.UsageError(f"--json does not go with --output-format {output_format}.")
    if rest["quiet"] and rest["explain"]:
        raise click.UsageError("--quiet does not go with --explain.")
    flags = {name: rest.pop(name) for name in Checker._fields if name in rest}
    output_format = "json" if as_json else output_format or "text"
    checker = Checker(paths, output_format, options=cast(Options, rest), **flags)
    sys.exit(0 if (checker.watch() if watch else checker.run()) else 1)


def changes(list_files: Callable[[], Iterable[str]]) -> Iterator[None]:
    """Yield once at the start, and again whenever a file is saved, added or removed.

    This polls the files. The system's notifications stop when a watched folder is replaced by
    another of the same name, and they miss the targets of links and network drives.
    """
    before = None
    while True:
        began = time.monotonic()
        now = [(path, _fingerprint(path)) for path in list_files()]
        pause = max(_PAUSE_RATIO * (time.monotonic() - began), _SHORTEST_PAUSE)
        if now != before:
            before = now
            yield
        time.sleep(pause)


def _fingerprint(path: str) -> object:
    """Return a value that changes whenever the file does."""
    try:
        status = Path(path).stat()
    except OSError as error:
        return error.errno
    # Ignore a folder's timestamps, which change whenever any unrelated file in it does.
    if Path(path).is_dir():
        return status.st_mode
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns
