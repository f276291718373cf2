"""Build a `Level` from its tiles and its header, and check that it is valid.

Every maze ends up here, whether it was parsed or imported. The start, the exits and the special
tiles are taken off the grid, which leaves only walls and floor. The caller's options then replace
the start and the exit, and the level's rule checks the rest.
"""

from array import array
from collections.abc import Sequence

from mazegame.core.grid import MAX_TILES, OPEN, Grid, Position
from mazegame.core.kinds import SPECIAL, Kind
from mazegame.core.level import Level, Specials
from mazegame.core.positions import Positions
from mazegame.formats.levelfile.grid import Tiles
from mazegame.formats.levelfile.header import Header
from mazegame.formats.levelfile.outer_wall import describe_gaps, sketch_of
from mazegame.formats.problems import MOST_SHOWN, NOWHERE, Report
from mazegame.rules import RULES, default_rule

_MANY = 10_000
"""A number of tiles that is more than any rule allows of a special kind.

Past it, exits are kept in a compact array, because a tuple for each would take too much memory.
"""
_DEFAULT_RULES = {has: default_rule(has_doors=has).name for has in (False, True)}
"""The rule of a level that names none, by whether it has doors."""


def assemble(tiles: Tiles, header: Header) -> Level:
    """Return the level, or raise `LevelError` with every problem that has been reported.

    This turns all but the walls in `tiles.cells` into floor.
    """
    report, locate = header.report, tiles.symbols.locate
    starts, start_count, exits, specials = _take_all(tiles)
    grid, are_open = tiles.as_grid(), True
    for name, at in header.endpoints.items():
        if not grid.is_open(at):
            _report_not_open(name, at, grid, tiles, report)
            are_open = False
    start, end = header.endpoints.get("start"), header.endpoints.get("exit")
    if starts == [end] and not (start or exits) and tiles.symbols.first_line:
        message = "There is no start: the only mark is where the exit is given."
        cure = "Give --start ROW,COL too, counted from 0."
        report.add("no-start", message, cure, locate(starts[0]))
    starts, exits = [start] if start else starts, (end,) if end else exits
    kind_at = dict(specials)
    if start and (kind := kind_at.get(start)):
        report.add("start-on-door", f"The start is on a {kind.word}.", "Move it.", locate(start))
    if len(starts) > 1:
        found = (("There is more than one start.", "Keep one.", locate(at)) for at in starts[1:])
        report.add_each("extra-start", found, start_count - 1)
    kinds = kind_at.values()
    has_doors = Kind.DOOR in kinds
    if tiles.is_sure and not starts:
        _report_missing(Kind.START, grid, tiles, report, is_last=bool(exits or has_doors))
    if tiles.is_sure and not (exits or has_doors):
        _report_missing(Kind.EXIT, grid, tiles, report, is_last=True)

    values = header.values.copy()
    values.pop("legend", None)
    rule = RULES[values.setdefault("rule", _DEFAULT_RULES[has_doors])]
    rule_place = header.places.get("rule", NOWHERE)
    if kinds and (kind := next((kind for kind in kinds if kind.rule != rule.name), None)):
        message = f"A grid with {kind.word}s cannot have the rule {rule.name}."
        cure = header.with_options(f"Set rule: {kind.rule}, or remove the {kind.word}s.")
        report.add("wrong-rule", message, cure, rule_place)
    elif rule.has_doors and not has_doors:
        message = f"The rule is {rule.name}, but there are none."
        report.add("wrong-rule", message, "Mark 2 to 10 doors with ?.", rule_place)
    elif starts and are_open:
        level = Level(grid, starts[0], exits, specials, **values)
        for flaw in rule.validate(level):
            place = locate(flaw.position) if flaw.position else header.places.get(flaw.key, NOWHERE)
            report.add(flaw.code, flaw.message, flaw.cure, place)
            report.stop_if_full()
    if report:
        raise report.error()
    return level


def _take_all(tiles: Tiles) -> tuple[list[Position], int, Sequence[Position], Specials]:
    """Take everything but the walls off the grid.

    Returns the first few starts, how many there are in all, the exits, and the special tiles.
    """
    if tiles.is_bare:
        return [], 0, (), ()
    starts, start_count = _take(tiles, Kind.START, MOST_SHOWN + 1)
    exits, exit_count = _take(tiles, Kind.EXIT)
    kinds = (kind for kind in SPECIAL if kind in tiles.cells)
    specials = sorted((at, kind) for kind in kinds for at in _take(tiles, kind, _MANY)[0])
    return list(starts), start_count, exits if exit_count > _MANY else tuple(exits), tuple(specials)


def _take(tiles: Tiles, kind: Kind, most: int = MAX_TILES) -> tuple[Positions, int]:
    """Turn all tiles of one kind into floor. Return the first `most` of them, and their number."""
    cells, found = tiles.cells, array("i")
    tile = cells.find(kind)
    while tile >= 0 and len(found) < most:
        cells[tile] = OPEN
        found.append(tile)
        tile = cells.find(kind, tile)
    if left := (cells.count(kind) if tile >= 0 else 0):
        cells[:] = cells.translate(bytes.maketrans(bytes([kind]), bytes([OPEN])))
    return Positions(found, tiles.cols + 2), len(found) + left


def _report_not_open(name: str, at: Position, grid: Grid, tiles: Tiles, report: Report) -> None:
    """Report that the start or the exit that the caller gave is outside the maze, or on a wall."""
    where = "The {} {},{}".format(name, *at)
    if at not in grid:
        cure = f"Give a row and a column from 0,0 to {grid.rows - 1},{grid.cols - 1}."
        report.add(f"{name}-outside", f"{where} is outside the maze.", cure)
    else:
        cure = f"Pick an open tile: rows and columns count from 0. {describe_gaps(grid)}"
        cure += tiles.advice.get(f"{name}-on-wall", "")
        place, sketch = tiles.symbols.locate(at), sketch_of(grid, at)
        report.add(f"{name}-on-wall", f"{where} is on a wall.", cure, place, sketch)


def _report_missing(kind: Kind, grid: Grid, tiles: Tiles, report: Report, *, is_last: bool) -> None:
    """Report that there is no start, or no exit.

    If both are missing, only the last problem shows the numbered grid and lists the gaps.
    """
    option = f"--{kind.word} ROW,COL, counted from 0."
    symbols = [s for s in (kind.symbol, *tiles.meanings) if tiles.meanings.get(s) == kind]
    can_type = symbols and tiles.symbols.can_hold_endpoints
    cure = f"Mark one with {symbols[0]}, or give {option}" if can_type else f"Give {option}"
    if is_last:
        cure += f" {describe_gaps(grid)}{tiles.advice.get('gaps', '')}"
    cure += tiles.advice.get(f"no-{kind.word}", "")
    sketch = sketch_of(grid) if is_last else ()
    report.add(f"no-{kind.word}", f"There is no {kind.word}.", cure, sketch=sketch)
