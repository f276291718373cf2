"""Reading a maze file of any form, chosen by its content."""

from typing import Unpack

from mazegame.core.kinds import Kind
from mazegame.core.level import Level
from mazegame.core.text import counted, harmless
from mazegame.importers.readers import text_grid
from mazegame.importers.surroundings import Surroundings
from mazegame.importers.symbol_grid import SymbolGrid, squared
from mazegame.importers.text_reader import read_text
from mazegame.levelfile.assembly import Origin, assemble
from mazegame.levelfile.code import stamp_on
from mazegame.levelfile.header import Header, Options, is_comment
from mazegame.levelfile.problems import Report
from mazegame.levelfile.symbols import Legend, Symbols
from mazegame.loading.source import Source, is_binary, read_bytes, read_lines, refuse_other_forms


def load(source: Source, **options: Unpack[Options]) -> Level:
    """Read a level from a path or an open file. Raises `LevelError`, with every problem."""
    return read(source, **options).level()


def read(source: Source, **options: Unpack[Options]) -> "Reading":
    """For callers that want more than the level: see `Reading`. Raises `LevelError`."""
    return Reading(options).from_bytes(read_bytes(source))


def parse(data: bytes, **options: Unpack[Options]) -> Level:
    return Reading(options).from_bytes(data).level()


class Reading:
    """One input on its way to a level. The editor also takes it half way, problems and all."""

    def __init__(self, options: Options) -> None:
        self.options = options
        self.report = Report()
        self.header = Header(self.report)
        self.one_is_wall = False
        """Whether that was taken for granted."""
        self.around: Surroundings | None = None
        self.grid = SymbolGrid(text_grid.FORM, [])

    @property
    def legend(self) -> Legend:
        legend: Legend = self.header.values.get("legend", {})
        return legend

    def from_bytes(self, data: bytes) -> "Reading":
        data = stamp_on(data) or data
        refuse_other_forms(data, self.report)
        if is_binary(data):
            from mazegame.importers.picture import read_image  # Pillow is slow to import.

            self.header.override(self.options)
            pixels, invert = self.options.get("pixels", False), self.options.get("invert", False)
            self.grid = read_image(data, self.report, pixels=pixels, invert=invert)
            self.grid = self.grid._replace(can_be_marked=False)
        else:
            lines = read_lines(data, self.report)
            self.grid, self.around = read_text(lines, self.header, self.options, self.report)
        return self

    def symbols(self) -> Symbols:
        rows, cols = squared(self.grid, self.report)
        # A file with a header was written for this game, and a grid in memory by its caller.
        is_foreign = self.around is not None and not self.header.places
        return Symbols(
            "".join(rows),
            cols,
            self.legend,
            self.grid.dialect,
            is_foreign=is_foreign,
            rule=self.header.values.get("rule", ""),
        )

    def level(self) -> Level:
        symbols, grid = self.symbols(), self.grid
        marks = {"start": Kind.START, "exit": Kind.EXIT}
        given = [role for name, role in marks.items() if self.options.get(name) is not None]
        start, end = (symbols.symbol_for(r) if grid.can_be_marked else None for r in marks.values())
        self.one_is_wall = "1" in symbols.present and not self.legend
        sure = not symbols.report_doubts(self.report, grid.locate, given)
        origin = Origin(grid.locate, self.one_is_wall, sure, start, end, self.around)
        return assemble(
            symbols.cells(), symbols.cols, self.header, self.options, self.report, origin
        )

    @property
    def notes(self) -> list[str]:
        """What was passed over or taken for granted."""
        around = self.around.note() if self.around else None
        return [*filter(None, [around, *self.grid.notes, "1 is wall" * self.one_is_wall])]

    def read_as(self, level: Level) -> str | None:
        """One line on how the file was read, or None for a plain level."""
        if self.grid.form == text_grid.FORM and not self.notes:
            return None
        ends = level.exits or level.doors
        others = f" and {len(ends) - 1:,} more" if len(ends) > 1 else ""
        parts = (
            f"{self.grid.form}, {counted(level.grid.rows, 'row')} of {level.grid.cols:,}",
            *self.notes,
            "start {},{}, {} {},{}{}".format(
                *level.start, "exit" if level.exits else "door", *ends[0], others
            ),
        )
        return harmless("; ".join(parts))

    @property
    def comments(self) -> list[str]:
        """The file's `//` lines."""
        return [line.strip() for line in self.report.lines if is_comment(line)]
