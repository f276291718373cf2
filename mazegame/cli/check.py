"""`mazegame check`."""

import json
import os
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple, cast

import click

from mazegame.cli.options import level_options
from mazegame.cli.output import describe, source_of, styled, working
from mazegame.core.level import Level
from mazegame.core.plural import counted
from mazegame.core.sanitize import harmless
from mazegame.core.verdict import Verdict
from mazegame.formats.header import Options
from mazegame.formats.problems import LevelError, Problem
from mazegame.formats.reader import read
from mazegame.play.campaign import NO_LEVELS, maze_files
from mazegame.rules import judge, weaknesses


class Finding(NamedTuple):
    path: str
    problems: Sequence[Problem]
    level: Level | None = None
    verdict: Verdict | None = None
    read_as: str | None = None

    @property
    def winnable(self) -> bool:
        return bool(self.verdict and self.verdict.winnable)

    def as_json(self) -> dict[str, object]:
        level, verdict = self.level, self.verdict
        figures = ("par", "needed", "compass", "steps", "proof")
        return {
            "path": self.path,
            "valid": level is not None,
            "rows": level and level.grid.rows,
            "cols": level and level.grid.cols,
            "rule": level and level.rule,
            "read_as": self.read_as,
            "winnable": self.winnable,
            **{name: verdict and getattr(verdict, name) for name in figures},
            "problems": [
                {
                    "line": problem.line,
                    "column": problem.column,
                    "severity": problem.severity,
                    "code": problem.code,
                    "message": problem.explanation if problem.line else str(problem),
                }
                for problem in self.problems
            ],
        }

    def as_text(self) -> Iterator[str]:
        yield from describe(self.path, self.problems)
        word, rest = "Invalid", ""
        if self.verdict:
            word, colon, figures = str(self.verdict).partition(":")
            rest = colon + figures
        yield f"{harmless(self.path)}: {styled(word, 'green' if self.winnable else 'red')}{rest}"
        if cure := self.verdict and self.verdict.cure:
            yield f"  cure: {cure}"
        if self.read_as:
            yield f"  read as: {self.read_as}"


class Checker(NamedTuple):
    paths: Sequence[str]
    as_json: bool
    strict: bool
    options: Options

    def run(self) -> bool:
        """Print every finding, and return whether all is well."""
        objects, files, failed = [], 0, 0
        for finding in self._findings():
            files += 1
            failed += not finding.winnable or (self.strict and bool(finding.problems))
            if self.as_json:
                objects.append(finding.as_json())
            else:
                click.echo("\n".join(finding.as_text()))
        if self.as_json:
            click.echo(json.dumps(objects))
        elif files > 1:
            click.echo(f"{counted(files, 'file')}: {files - failed:,} passed, {failed:,} failed")
        return not failed

    def watch(self) -> bool:
        from watchfiles import watch

        targets = {Path(path).resolve() for path in self.paths}
        # Editors save by replacing a file, so it is the folder that has to be watched.
        folders = {target if target.is_dir() else target.parent for target in targets}

        def matters(_: object, name: str) -> bool:
            path = Path(name)
            is_maze = path.suffix.lower() == ".maze"
            return path in targets or (is_maze and not targets.isdisjoint(path.parents))

        changes = watch(
            *folders,
            watch_filter=matters,
            recursive=any(target.is_dir() for target in targets),
            # An empty first answer says that watching has begun, so no save falls in a gap.
            rust_timeout=50,
            yield_on_timeout=True,
            raise_interrupt=False,
            ignore_permission_denied=True,
        )
        well = None
        for changed in changes:
            if changed or well is None:
                if not self.as_json:
                    click.clear()
                well = self.run()
                click.echo("Watching for changes. Ctrl+C stops.", err=True)
        return bool(well)

    def _findings(self) -> Iterator[Finding]:
        for path in self.paths:
            if path == "-" or not os.path.isdir(path):  # noqa: PTH112 (never raises)
                yield self._examine(path)
            elif files := maze_files(Path(path)):
                yield from (self._examine(str(file)) for file in files)
            else:
                yield Finding(path, [NO_LEVELS])

    def _examine(self, path: str) -> Finding:
        with working(f"Judging {path}"):
            try:
                reading = read(source_of(path), **self.options)
                level = reading.level()
            except LevelError as error:
                return Finding(path, error.problems)
            verdict = judge(level)
            warnings = [
                Problem(*weak[:3], severity="warning") for weak in weaknesses(level, verdict)
            ]
        return Finding(path, warnings, level, verdict, reading.read_as(level))


@click.command()
@click.argument("paths", nargs=-1, required=True)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON list, an object a file.")
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
@click.option("--watch", is_flag=True, help="Judge again each time a file is saved.")
@level_options
def check(paths: tuple[str, ...], as_json: bool, strict: bool, watch: bool, **rest: Any) -> None:
    """Validate files, or the *.maze files under folders, and give each verdict."""
    checker = Checker(paths, as_json, strict, cast(Options, rest))
    if watch and "-" in paths:
        raise click.UsageError("--watch needs files, not standard input.")
    sys.exit(0 if (checker.watch() if watch else checker.run()) else 1)
