"""From a role for each tile to a level: finding the start, exits and doors, and checking them."""

import operator
from collections.abc import Iterator
from itertools import chain, groupby

from mazegame.core.grid import OPEN, Grid, Position
from mazegame.core.level import Level
from mazegame.formats.header import Header, Options
from mazegame.formats.problems import MOST_SHOWN, NOWHERE, Report
from mazegame.formats.symbol_grid import Locator
from mazegame.formats.symbols import Role
from mazegame.rules import default_rule, rule_named


def assemble(
    cells: bytearray,
    cols: int,
    header: Header,
    options: Options,
    report: Report,
    locate: Locator,
    *,
    digits: bool,
    sure: bool = True,
) -> Level:
    """`digits` says that walls are written 0 or 1; `sure`, that no symbol was in doubt."""
    starts, start_count = _take(cells, cols, Role.START, MOST_SHOWN + 1)
    doors, _ = _take(cells, cols, Role.DOOR, MOST_SHOWN + 1)
    exits, _ = _take(cells, cols, Role.EXIT, len(cells))
    grid = Grid(len(cells) // (cols + 2) - 2, cols, bytes(cells))
    start, end = options.get("start"), options.get("exit")
    if not (starts or exits or doors) and (start is None or end is None):
        gaps = _two_gaps(grid)
        starts, exits = gaps[:1], gaps[1:]
    if start is not None:
        starts = [start := _given("start", start, grid, report, locate, digits)]
        if starts[0] in doors:
            report.add("start-on-door", "The start is on a door.", "Move it.", locate(starts[0]))
    if end is not None:
        exits = [end := _given("exit", end, grid, report, locate, digits)]

    if len(starts) > 1:
        found = (("There is more than one start.", "Keep one.", locate(at)) for at in starts[1:])
        report.add_each("extra-start", found, start_count - 1)
    if sure and not starts:
        report.add("no-start", "There is no start.", "Mark one with S, or give --start ROW,COL.")
    if sure and not exits and not doors:
        report.add("no-exit", "There is no exit.", "Mark one with E, or give --exit ROW,COL.")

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
        level = Level(grid, starts[0], tuple(exits), tuple(doors), **values)
        for flaw in rule.validate(level):
            place = locate(flaw.position) if flaw.position else header.places.get(flaw.key, NOWHERE)
            report.add(flaw.code, flaw.message, flaw.cure, place)
            report.stop_if_full()
    if report:
        raise report.error()
    return level


def _take(cells: bytearray, cols: int, role: Role, most: int) -> tuple[list[Position], int]:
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


def _given(
    name: str, value: Position, grid: Grid, report: Report, locate: Locator, digits: bool
) -> Position:
    try:
        row, col = map(operator.index, value)
    except (TypeError, ValueError):
        report.fail(f"bad-{name}", f"The {name} is not a position.", "Give it as (row, col).")
    if (row, col) not in grid:
        message = f"The {name} {row},{col} is outside the maze."
        cure = f"Give ROW,COL from 0,0 to {grid.rows - 1},{grid.cols - 1}."
        report.add(f"{name}-outside", message, cure)
    elif grid.walls[grid.tile((row, col))]:
        cure = "Pick an open tile: ROW,COL count from 0."
        if digits:
            cure += " If 1 means open in this grid, give --legend 'wall=0 open=1'."
        message = f"The {name} {row},{col} is on a wall."
        report.add(f"{name}-on-wall", message, cure, locate((row, col)))
    return row, col


def _two_gaps(grid: Grid) -> list[Position]:
    """The first tile of each gap in the outer wall, if there are exactly two."""
    gaps: list[Position] = []
    wall = 1
    for wall, run in groupby(_border(grid), lambda at: grid.walls[grid.tile(at)]):
        if not wall:
            gaps.append(min(run))
        if len(gaps) > 3:
            return []
    is_ring = grid.rows > 1 and grid.cols > 1
    if is_ring and len(gaps) > 1 and not wall and gaps[0] == (0, 0):
        gaps.pop()  # The last run goes round the corner into the first.
    return sorted(gaps) if len(gaps) == 2 else []


def _border(grid: Grid) -> Iterator[Position]:
    """The outermost tiles, clockwise from the top left."""
    bottom, right = grid.rows - 1, grid.cols - 1
    there = chain(
        ((0, col) for col in range(grid.cols)), ((row, right) for row in range(1, grid.rows))
    )
    back = chain(
        ((bottom, col) for col in reversed(range(right))),
        ((row, 0) for row in reversed(range(1, bottom))),
    )
    return chain(there, back) if bottom and right else there
