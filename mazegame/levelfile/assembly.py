"""From a role for each tile to a level: finding the start, exits and doors, and checking them."""

import operator
from array import array
from collections.abc import Sequence
from typing import NamedTuple

from mazegame.core.grid import OPEN, Grid, Position
from mazegame.core.kinds import SPECIAL, Kind
from mazegame.core.level import Level
from mazegame.core.positions import Positions
from mazegame.importers import swapped
from mazegame.importers.gaps import doorways, gaps_in_words, sketch_of
from mazegame.importers.surroundings import Surroundings
from mazegame.importers.symbol_grid import Locator, on_grid
from mazegame.levelfile.header import Header, Options
from mazegame.levelfile.problems import MOST_SHOWN, NOWHERE, Place, Report
from mazegame.rules import default_rule, rule_named

_MANY = 10_000
_ONLY_MARK_IS_EXIT = (
    "There is no start: the only mark is where the exit is given.",
    "Give --start ROW,COL too, counted from 0.",
)


class Origin(NamedTuple):
    """What is known of where the tiles came from."""

    locate: Locator = on_grid
    digits: bool = False
    """Walls are written 0 or 1, and no legend says which."""
    sure: bool = True
    """No symbol was in doubt."""
    start_symbol: str | None = "S"
    exit_symbol: str | None = "E"
    around: Surroundings | None = None
    """None for a grid in memory, which a program made and so is taken at its word."""


def assemble(
    cells: bytearray, cols: int, header: Header, options: Options, report: Report, origin: Origin
) -> Level:
    locate = origin.locate
    starts, start_count = _take(cells, cols, Kind.START, MOST_SHOWN + 1)
    special = {kind: _take(cells, cols, kind, _MANY)[0] for kind in SPECIAL}
    specials = tuple(sorted((at, kind) for kind, found in special.items() for at in found))
    doors = special[Kind.DOOR]
    exits = _take_exits(cells, cols)
    grid = Grid(len(cells) // (cols + 2) - 2, cols, bytes(cells))
    if origin.digits and origin.sure and origin.around:
        _refuse_if_swapped(grid, [*starts[:1], *(exits or doors)[:9]], origin.around, report)
    start, end = options.get("start"), options.get("exit")
    if start is not None:
        start = _given("start", start, grid, report, origin)
    if end is not None:
        end = _given("exit", end, grid, report, origin)
    doubt = None
    if starts == [end] and not (start or exits) and origin.around:
        report.add("no-start", *_ONLY_MARK_IS_EXIT, locate(starts[0]))
    if not (starts or exits or doors or (start and end)) and (gaps := doorways(grid)):
        doubt = origin.around.line_against(gaps, grid) if origin.around else None
        if start == gaps[1] or end == gaps[0]:
            gaps.reverse()
        if not doubt:
            starts, exits = gaps[:1], (gaps[1],)
    starts, exits = [start] if start else starts, (end,) if end else exits
    if start in doors:
        report.add("start-on-door", "The start is on a door.", "Move it.", locate(starts[0]))
    if len(starts) > 1:
        found = (("There is more than one start.", "Keep one.", locate(at)) for at in starts[1:])
        report.add_each("extra-start", found, start_count - 1)
    missing = [("start", origin.start_symbol)] * (not starts)
    missing += [("exit", origin.exit_symbol)] * (not exits and not doors)
    if origin.sure:
        _report_missing(missing, grid, doubt, report)

    values = {key: value for key, value in header.values.items() if key != "legend"}
    rule = rule_named(values.setdefault("rule", default_rule(has_doors=bool(doors)).name))
    if doors and not rule.has_doors:
        message = f"A grid with doors cannot have the rule {rule.name}."
        report.add("wrong-rule", message, "Remove the rule, or the doors.", header.places["rule"])
    elif rule.has_doors and not doors:
        message, cure = (
            f"The rule is {rule.name}, but there are none.",
            "Mark 2 to 10 doors with ?.",
        )
        report.add("wrong-rule", message, cure, header.places["rule"])
    elif starts and all(at in grid and not grid.walls[grid.tile(at)] for at in (start, end) if at):
        level = Level(grid, starts[0], exits, specials, **values)
        for flaw in rule.validate(level):
            place = locate(flaw.position) if flaw.position else header.places.get(flaw.key, NOWHERE)
            report.add(flaw.code, flaw.message, flaw.cure, place)
            report.stop_if_full()
    if report:
        raise report.error()
    return level


def _take(cells: bytearray, cols: int, role: Kind, most: int) -> tuple[list[Position], int]:
    """Lift one kind of mark off the grid, leaving floor. Returns the first few, and the count."""
    found: list[Position] = []
    tile = cells.find(role)
    while tile >= 0 and len(found) < most:
        cells[tile] = OPEN
        found.append((tile // (cols + 2) - 1, tile % (cols + 2) - 1))
        tile = cells.find(role, tile)
    if tile < 0:
        return found, len(found)
    count = len(found) + cells.count(role)
    cells[:] = cells.translate(bytes.maketrans(bytes([role]), bytes([OPEN])))
    return found, count


def _take_exits(cells: bytearray, cols: int) -> Sequence[Position]:
    tiles, tile = array("i"), cells.find(Kind.EXIT)
    while tile >= 0:
        cells[tile] = OPEN
        tiles.append(tile)
        tile = cells.find(Kind.EXIT, tile)
    exits = Positions(tiles, cols + 2)
    return exits if len(exits) > _MANY else tuple(exits)


def _refuse_if_swapped(
    grid: Grid, marks: list[Position], around: Surroundings, report: Report
) -> None:
    if line := around.line_saying_zero_is_wall():
        message = "This line seems to say that 0 is wall, but 1 is wall unless a legend says so."
        report.fail("swapped", message, swapped.CURE, Place(line, 1))
    if swapped.looks_swapped(grid, marks):
        message = "0 and 1 look swapped: the way through this maze is made of 1s."
        report.fail("swapped", message, swapped.CURE)


def _report_missing(
    missing: Sequence[tuple[str, str | None]], grid: Grid, doubt: int | None, report: Report
) -> None:
    for name, symbol in missing:
        cure = f"--{name} ROW,COL, counted from 0."
        cure = f"Mark one with {symbol}, or give {cure}" if symbol else f"Give {cure}"
        sketch = []
        if name == missing[-1][0]:
            cure += f" {gaps_in_words(grid)}"
            if doubt:
                cure += f" They are not taken, since line {doubt} may name other tiles."
            sketch = sketch_of(grid)
        report.add(f"no-{name}", f"There is no {name}.", cure, sketch=sketch)


def _given(name: str, value: Position, grid: Grid, report: Report, origin: Origin) -> Position:
    try:
        row, col = map(operator.index, value)
    except (TypeError, ValueError):
        report.fail(f"bad-{name}", f"The {name} is not a position.", "Give it as (row, col).")
    if (row, col) not in grid:
        message = f"The {name} {row},{col} is outside the maze."
        cure = f"Give ROW,COL from 0,0 to {grid.rows - 1},{grid.cols - 1}."
        report.add(f"{name}-outside", message, cure)
    elif grid.walls[grid.tile((row, col))]:
        cure = f"Pick an open tile: ROW,COL count from 0. {gaps_in_words(grid)}"
        if origin.digits:
            cure += ' If 1 means open in this grid, give --legend "wall=0 open=1"'
        message, sketch = f"The {name} {row},{col} is on a wall.", sketch_of(grid, (row, col))
        report.add(f"{name}-on-wall", message, cure, origin.locate((row, col)), sketch)
    return row, col
