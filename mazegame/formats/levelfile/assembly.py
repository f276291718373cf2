"""From tiles and a header to a level: lifting the marks off the grid, and checking them."""

from array import array
from collections.abc import Sequence

from mazegame.core.grid import OPEN, Grid, Position
from mazegame.core.kinds import SPECIAL, Kind
from mazegame.core.level import Level, Specials
from mazegame.core.positions import Positions
from mazegame.formats.levelfile.grid import Tiles
from mazegame.formats.levelfile.header import Header
from mazegame.formats.levelfile.rim import gaps_in_words, sketch_of
from mazegame.formats.problems import MOST_SHOWN, NOWHERE, Report
from mazegame.rules import default_rule, rule_named

_MANY = 10_000
"""More special tiles than any rule allows, and more exits than are worth a tuple each."""


def assemble(tiles: Tiles, header: Header) -> Level:
    """Uses up `tiles.cells`. Raises `LevelError`, with all the problems found so far."""
    report, locate = header.report, tiles.grid.locate
    starts, start_count = _take(tiles, Kind.START, MOST_SHOWN + 1)
    specials = tuple(sorted((at, kind) for kind in SPECIAL for at in _take(tiles, kind, _MANY)[0]))
    exits = _take_exits(tiles)
    grid = tiles.as_grid()

    are_open = [_is_open(name, at, grid, tiles, report) for name, at in header.marks.items()]
    start, end = header.marks.get("start"), header.marks.get("exit")
    if starts == [end] and not (start or exits) and tiles.grid.first_line:
        message = "There is no start: the only mark is where the exit is given."
        cure = "Give --start ROW,COL too, counted from 0."
        report.add("no-start", message, cure, locate(starts[0]))
    starts, exits = [start] if start else starts, (end,) if end else exits
    if start and (kind := dict(specials).get(start)):
        report.add("start-on-door", f"The start is on a {kind.word}.", "Move it.", locate(start))
    if len(starts) > 1:
        found = (("There is more than one start.", "Keep one.", locate(at)) for at in starts[1:])
        report.add_each("extra-start", found, start_count - 1)
    has_doors = any(kind == Kind.DOOR for _, kind in specials)
    if tiles.is_sure and not starts:
        _report_missing(Kind.START, grid, tiles, report, is_last=bool(exits or has_doors))
    if tiles.is_sure and not (exits or has_doors):
        _report_missing(Kind.EXIT, grid, tiles, report, is_last=True)

    values = {key: value for key, value in header.values.items() if key != "legend"}
    rule = rule_named(values.setdefault("rule", default_rule(has_doors=has_doors).name))
    if misfit := _misfit(rule.name, specials, needs_doors=rule.has_doors and not has_doors):
        message, cure = misfit
        report.add(
            "wrong-rule", message, header.with_options(cure), header.places.get("rule", NOWHERE)
        )
    elif starts and all(are_open):
        level = Level(grid, starts[0], exits, specials, **values)
        for flaw in rule.validate(level):
            place = locate(flaw.position) if flaw.position else header.places.get(flaw.key, NOWHERE)
            report.add(flaw.code, flaw.message, flaw.cure, place)
            report.stop_if_full()
    if report:
        raise report.error()
    return level


def _take(tiles: Tiles, kind: Kind, most: int) -> tuple[list[Position], int]:
    """Lift one kind off the grid, leaving floor. Returns the first few, and the count."""
    cells, stride = tiles.cells, tiles.cols + 2
    found: list[Position] = []
    tile = tiles.first(kind)
    while tile >= 0 and len(found) < most:
        cells[tile] = OPEN
        found.append((tile // stride - 1, tile % stride - 1))
        tile = cells.find(kind, tile)
    if tile < 0:
        return found, len(found)
    count = len(found) + cells.count(kind)
    cells[:] = cells.translate(bytes.maketrans(bytes([kind]), bytes([OPEN])))
    return found, count


def _take_exits(tiles: Tiles) -> Sequence[Position]:
    cells, found = tiles.cells, array("i")
    tile = tiles.first(Kind.EXIT)
    while tile >= 0:
        cells[tile] = OPEN
        found.append(tile)
        tile = cells.find(Kind.EXIT, tile)
    exits = Positions(found, tiles.cols + 2)
    return exits if len(exits) > _MANY else tuple(exits)


def _is_open(name: str, at: Position, grid: Grid, tiles: Tiles, report: Report) -> bool:
    """For a mark that the caller gives. If not, that is reported."""
    where = "The {} {},{}".format(name, *at)
    if at not in grid:
        cure = f"Give a row and a column from 0,0 to {grid.rows - 1},{grid.cols - 1}."
        report.add(f"{name}-outside", f"{where} is outside the maze.", cure)
    elif grid.walls[grid.tile(at)]:
        cure = f"Pick an open tile: rows and columns count from 0. {gaps_in_words(grid)}"
        cure += tiles.advice.get(f"{name}-on-wall", "")
        place, sketch = tiles.grid.locate(at), sketch_of(grid, at)
        report.add(f"{name}-on-wall", f"{where} is on a wall.", cure, place, sketch)
    else:
        return True
    return False


def _report_missing(mark: Kind, grid: Grid, tiles: Tiles, report: Report, *, is_last: bool) -> None:
    """The last missing mark comes with what helps to place both."""
    option = f"--{mark.word} ROW,COL, counted from 0."
    symbols = [s for s in (mark.symbol, *tiles.meanings) if tiles.meanings.get(s) == mark]
    can_be_marked = symbols and tiles.grid.can_be_marked
    cure = f"Mark one with {symbols[0]}, or give {option}" if can_be_marked else f"Give {option}"
    if is_last:
        cure += f" {gaps_in_words(grid)}{tiles.advice.get('gaps', '')}"
    cure += tiles.advice.get(f"no-{mark.word}", "")
    sketch = sketch_of(grid) if is_last else ()
    report.add(f"no-{mark.word}", f"There is no {mark.word}.", cure, sketch=sketch)


def _misfit(rule: str, specials: Specials, *, needs_doors: bool) -> tuple[str, str] | None:
    """The message and the cure, where a rule and the special tiles do not go together."""
    if kind := next((kind for _, kind in specials if kind.rule != rule), None):
        message = f"A grid with {kind.word}s cannot have the rule {rule}."
        return message, f"Set rule: {kind.rule}, or remove the {kind.word}s."
    if needs_doors:
        return f"The rule is {rule}, but there are none.", "Mark 2 to 10 doors with ?."
    return None
