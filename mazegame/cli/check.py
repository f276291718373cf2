"""`mazegame check`."""

import json
import os
import re
import sys
from collections.abc import Collection, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple, cast

import click

from mazegame.cli.changes import changes
from mazegame.cli.options import PATH, level_options
from mazegame.cli.output import source_of, working
from mazegame.cli.results import FileResult, for_github
from mazegame.core.level import Level
from mazegame.core.text import counted, shortened
from mazegame.core.verdict import Verdict
from mazegame.formats.checking import WARNINGS, diagnose, difficulty_of, placed
from mazegame.formats.levelfile.header import Options
from mazegame.formats.loading import read
from mazegame.formats.problems import LevelError
from mazegame.gameplay.chapters import NO_LEVELS, SPECIAL, is_special, maze_files
from mazegame.rules.protocol import Flaw


class Pack:
    """The levels of one run, to tell when one comes twice."""

    def __init__(self) -> None:
        self._first_paths: dict[int, str] = {}

    def add(self, path: str, level: Level, verdict: Verdict) -> Flaw | None:
        maze = level.grid, level.start, level.exits, level.specials
        play = level.rule, level.light, verdict.compass, verdict.steps
        first = self._first_paths.setdefault(hash((maze, play)), path)
        if first == path or Path(first).absolute() == Path(path).absolute():
            return None
        cure = "Remove one of the two, or change its maze."
        return Flaw("duplicate-level", f"This is the same level as {first}.", cure)


class Checker(NamedTuple):
    paths: Sequence[str]
    output_format: str
    strict: bool
    quiet: bool
    explain: bool
    ignored: Collection[str]
    options: Options

    def run(self) -> bool:
        """Print every result, and return whether all is well."""
        objects, annotations, files, failed = [], [], self._files(), 0
        pack = Pack() if len(files) > 1 else None
        for path in files:
            with working(f"Judging {path}"):
                result = self._examine(path, pack)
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
        elif pack and not self.quiet:
            passed = len(files) - failed
            click.echo(f"{counted(len(files), 'file')}: {passed:,} passed, {failed:,} failed")
        return not failed

    def watch(self) -> bool:
        well = False
        with suppress(KeyboardInterrupt):
            for _ in changes(self._files):
                if self.output_format == "text":
                    click.clear()
                well = False  # A check that is cut short has not passed.
                well = self.run()
                click.echo("Watching for changes. Ctrl+C stops.", err=True)
        return well

    def _files(self) -> list[str]:
        """A folder without levels stands for itself."""
        files: list[str] = []
        for path in self.paths:
            found = maze_files(Path(path), with_special=True) if _is_folder(path) else []
            files += map(str, found) if found else [path]
        return files

    def _examine(self, path: str, pack: Pack | None) -> FileResult:
        if _is_folder(path) and not maze_files(Path(path)):
            return FileResult(path, [NO_LEVELS])
        if is_special(path) and path not in self.paths:
            return FileResult(path, [SPECIAL])
        reading = None
        try:
            reading = read(source_of(path), **self.options)
            problems, level, verdict = diagnose(reading)
        except LevelError as error:
            return FileResult(path, error.problems, read_as=reading.read_as() if reading else None)
        if pack and (twin := pack.add(path, level, verdict)):
            problems.append(placed(twin, reading, level, "warning"))
        problems = [problem for problem in problems if problem.code not in self.ignored]
        difficulty = difficulty_of(level, verdict) if self.explain else None
        return FileResult(path, problems, level, verdict, reading.read_as(level), difficulty)


def _is_folder(path: str) -> bool:
    return path != "-" and os.path.isdir(path)  # noqa: PTH112 (never raises)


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
        """pre-commit puts no -- before the files, and one may be named -x.maze."""
        are_files = [re.fullmatch(r"(?is)-.*\.maze", arg) and os.path.lexists(arg) for arg in args]
        pairs = zip(args, are_files, strict=True)
        return super().parse_args(ctx, [f"./{arg}" if is_file else arg for arg, is_file in pairs])


@click.command(cls=_CheckCommand)
@click.argument("paths", type=PATH, nargs=-1, required=True)
@click.option("--explain", is_flag=True, help="Say how hard each level is, and why.")
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
@click.option(
    "--ignore", metavar="CODE", multiple=True, callback=_warning_codes, help="Pass over a warning."
)
@click.option("-q", "--quiet", is_flag=True, help="Print only problems and assumptions.")
@click.option(
    "--output-format", type=click.Choice(["text", "json", "github"]), help="[default: text]"
)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON list, an object a file.")
@click.option("--watch", is_flag=True, help="Judge again each time a file is saved.")
@level_options
def check(
    paths: tuple[str, ...],
    explain: bool,
    strict: bool,
    ignore: set[str],
    quiet: bool,
    output_format: str | None,
    as_json: bool,
    watch: bool,
    **rest: Any,
) -> None:
    """Validate files, or the *.maze files under folders, and give each verdict."""
    if watch and "-" in paths:
        raise click.UsageError("--watch needs files, not standard input.")
    if as_json and output_format not in (None, "json"):
        raise click.UsageError(f"--json does not go with --output-format {output_format}.")
    if quiet and explain:
        raise click.UsageError("--quiet does not go with --explain.")
    output_format = "json" if as_json else output_format or "text"
    checker = Checker(paths, output_format, strict, quiet, explain, ignore, cast(Options, rest))
    sys.exit(0 if (checker.watch() if watch else checker.run()) else 1)
