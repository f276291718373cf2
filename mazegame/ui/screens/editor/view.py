"""What the editor shows: the maze with its best route, and the panel and messages about it."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import cycle
from math import inf

from mazegame.board import scene
from mazegame.board.scene import LODESTONE, Mark, Scene
from mazegame.core.game import Game
from mazegame.core.grid import Grid, Position, Tile, framed
from mazegame.core.kinds import Kind
from mazegame.core.referee import Remark
from mazegame.core.text import counted
from mazegame.editor.assessment import Assessment
from mazegame.editor.draft import DOOR, FLOOR, WALL, Draft
from mazegame.formats.problems import Problem
from mazegame.rules.protocol import Difficulty
from mazegame.ui.keys import PLACED
from mazegame.ui.panels.gauges import Room
from mazegame.ui.text import Line, Span, boxed, spread

CURSOR = "[]"
_ENDPOINTS = ("start", "exit")
_HEADER_PROBLEMS = ("unknown-key", "bulleted-key", "missing-colon", "repeated-key", "bad-value")
_MOST_PROBLEMS = 3
"""The editor's panel lists at most this many errors and warnings."""
_WALLS = bytes(code == ord(WALL) for code in range(256))
_SAMPLES = {
    Kind.OPEN: Mark("·", "faint"),
    Kind.WALL: Mark("█", "stone"),
    Kind.START: Mark("S", "player", "badge"),
    Kind.EXIT: scene.EXIT,
    Kind.DOOR: scene.door_mark(0),
    Kind.LODESTONE: Mark("~", "lodestone-key"),
    **scene.TERRAIN_MARKS,
}
"""How each kind of tile looks, in the editor's list of keys and on the maze."""
_MARKS = {kind.symbol: mark for kind, mark in _SAMPLES.items()}
_HOPELESS_BITS = 16
"""If random play wins fewer than one game in 2 to this power, the panel gives no odds."""
_PLAIN_LABELS = {
    "forks": "Forks on the route",
    "hasty player": "Pressing early",
    "good": "A good puzzle",
}
_PLACE_NAMES = {
    "cheapest turn": "Shortest wrong turn",
    "first press": "Good first press",
    "trap": "Misleading fork",
    "reasoned": "Can be worked out",
    "pressed": "Needs a press",
    "plain": "Obvious fork",
}
"""The editor's plainer words for the labels that `check --explain` gives to notable tiles."""
_TOOLS = ("fill", "resize"), ("undo", "redo"), ("details", "generate"), ("fit", "playtest")
_PLACE_MARKS = Mark("◇", "reason"), Mark("*", "N"), Mark("●", "E"), Mark("○", "S")


def headline(assessment: Assessment | None) -> Span:
    if not assessment:
        return "Checking…", "faint"
    if missing := _missing_endpoints(assessment):
        return f"No {' or '.join(missing)}", "info"
    if assessment.verdict is None:
        return counted(len(assessment.problems), "problem"), "bad"
    return ("Winnable", "good") if assessment.verdict.winnable else ("Not winnable", "bad")


def explain(problem: Problem, key_for: Callable[[str], str]) -> Span:
    """Return a problem's message, with advice on which key of the editor fixes it."""
    cure = problem.cure
    if problem.code in ("no-start", "no-exit"):
        name = problem.code.removeprefix("no-")
        cure = f"Click on floor to place the {name}, or move there and press {key_for(name)}."
    elif problem.code.endswith(("-symbol", "-symbols")):
        cure = f"Press {key_for('problem')} to move to the faulty tile, and draw over it."
    elif problem.code in ("too-few-presses", "too-few-steps"):
        cure += f" Press {key_for('fit')} to give just enough presses and steps."
    elif problem.code in _HEADER_PROBLEMS:
        cure = f"Press {key_for('details')} to correct the level's settings."
    return problem._replace(cure=cure).explanation, _ink(problem)


def main_message(assessment: Assessment | None, key_for: Callable[[str], str]) -> Span | None:
    """Return the level's first problem and how to fix it, for the line under the maze."""
    if not (assessment and assessment.problems):
        return None
    if _missing_endpoints(assessment) == _ENDPOINTS:
        keys = f"{key_for('start')} and {key_for('exit')}"
        return f"No start or exit yet. Click where they go, or move there and press {keys}.", "info"
    text, ink = explain(assessment.problems[0], key_for)
    return text, "info" if _missing_endpoints(assessment) else ink


def _missing_endpoints(assessment: Assessment) -> tuple[str, ...]:
    """Return which of "start" and "exit" the draft lacks, if nothing else is wrong with it."""
    missing = tuple(problem.code.removeprefix("no-") for problem in assessment.problems)
    return missing if set(missing) <= set(_ENDPOINTS) else ()


def _ink(problem: Problem) -> str:
    return "bad" if problem.severity == "error" else "accent"


def reason_at(assessment: Assessment | None, cursor: Position) -> Remark | None:
    """Return why the fork under the cursor does or does not need the compass, if that is known."""
    difficulty = assessment.difficulty if assessment else None
    return difficulty.reasons.get(cursor) if difficulty else None


def verdict_panel(
    assessment: Assessment | None, reason: Remark | None, room: Room, key_for: Callable[[str], str]
) -> list[Line]:
    """Return a box that says if the level can be won, then any suggestion, problems and difficulty.

    A `reason`, which explains the fork under the cursor, takes the place of all but the box.
    """
    verdict, inside = assessment.verdict if assessment else None, room.width - 4

    def row(label: str, *counts: int | None) -> Line:
        text = "".join(f"{'-' if count is None else count:>6}" for count in counts)
        return spread((label, "faint"), [(text, "text")], inside)

    steps = () if verdict is None else (verdict.par, verdict.steps)
    presses = () if verdict is None else (verdict.needed, verdict.compass)
    heading: Line = [("needs   has".rjust(inside), "faint")]
    rows = [heading, row("Steps", *steps), row("Presses", *presses)]
    lines = boxed(*headline(assessment), rows, inside)
    if not assessment or _missing_endpoints(assessment):
        return lines
    if reason:
        return lines + room.prose(reason.title, reason.tone) + room.prose(reason.text)
    if suggestion := assessment.suggestion:
        offer = f" Press {key_for('improve')} to do that." if suggestion.was_found else ""
        lines += [*room.prose(suggestion.text + offer, "info" if offer else "faint"), []]
    # Skip a valid level's first problem, since the line under the maze shows it.
    others = assessment.problems if verdict is None else assessment.problems[1:]
    for problem in others[:_MOST_PROBLEMS]:
        lines += room.prose(f"! {problem.message}", _ink(problem))
    return [*lines, *_difficulty_lines(assessment.difficulty or Difficulty(), room)]


def _difficulty_lines(difficulty: Difficulty, room: Room) -> Iterator[Line]:
    for fact in difficulty.facts:
        for label, value in _in_plain_words(*fact):
            if value:
                yield spread((f" {label}", "faint"), [(value, "text")], room.width - 1)
            else:
                yield from room.prose(label, "faint")
    for label, sign in _place_marks(difficulty).items():
        name = _PLACE_NAMES.get(label.removesuffix(" (some)"), label.capitalize())
        yield [(" ", "text"), sign, (f" {name}", "text")]


def _in_plain_words(label: str, value: str) -> Iterator[tuple[str, str]]:
    """Reword a fact of `check --explain` as rows of a label and a value, or as a lone sentence.

    A fact that the panel shows in another way, or that only an expert needs, gives no rows.
    """
    if label == "par by presses":
        yield "Steps needed with", ""
        for presses, steps in re.findall(r"(\d+):(\d+)", value):
            yield f"  {counted(int(presses), 'press')}", steps
    elif label == "luck needed":
        bits = float(found[0]) if (found := re.search(r"\d+\.\d", value)) else inf
        odds = f"1 in {float(f'{2**bits:.2g}'):,.0f}" if bits < _HOPELESS_BITS else "hardly ever"
        yield "Luck wins", odds
    elif label.endswith(" bites"):
        yield label.replace("bites", "matters").capitalize(), value
    elif label == "cheapest wrong turn" and value != "none":
        yield f"A wrong turn wastes {value} or more.", ""
    elif label == "to be deep" and "detour" in value:
        yield "To make it harder, take away a press or add a door.", ""
    elif label == "lacks":
        yield f"To be a good puzzle, it needs {value}.", ""
    elif label in _PLAIN_LABELS:
        yield _PLAIN_LABELS[label], value


def tool_lines(key_for: Callable[[str], str]) -> list[Line]:
    """Return the editor's keys in two columns: each kind of tile with its picture, then tools."""

    def entry(name: str) -> Line:
        key, title = (f"{key_for(name):>2} ", "accent"), name.capitalize()
        if name not in PLACED:
            return [key, (f"{title:<8}", "faint")]
        sample = _SAMPLES[PLACED[name]]
        return [key, (sample.label[0], sample.ink), (f" {title:<6}", "faint")]

    tiles, half = list(PLACED), len(PLACED) // 2
    pairs = [*zip(tiles[:half], tiles[half:], strict=True), *_TOOLS]
    return [entry(left) + entry(right) for left, right in pairs]


@lru_cache(8192)
def _read_row(row: str, cols: int) -> tuple[bytes, list[tuple[int, str]]]:
    """Return a row's walls, and the columns that hold neither wall nor floor.

    The result is cached, because an edit changes only one row.
    """
    row = row.ljust(cols)
    plain = row.count(WALL) + row.count(FLOOR) == cols
    others = [] if plain else [(n, s) for n, s in enumerate(row) if s not in (WALL, FLOOR)]
    return row.encode("ascii", "replace").translate(_WALLS), others


@lru_cache(1)
def _read(draft: Draft) -> tuple[Grid, dict[Tile, Mark], set[Tile]]:
    """Return the walls of the edited level, the things on its floor, and its lodestone tiles."""
    rows = [_read_row(row, draft.cols) for row in draft.rows]
    grid = Grid(len(rows), draft.cols, bytes(framed((walls for walls, _ in rows), draft.cols)))
    marks, lodestone, doors = {}, set(), 0
    for number, (_, others) in enumerate(rows):
        for col, symbol in others:
            tile = grid.tile((number, col))
            if symbol == DOOR:
                marks[tile], doors = scene.door_mark(doors), doors + 1
            elif symbol == Kind.LODESTONE.symbol:
                lodestone.add(tile)
            else:
                shown = symbol if symbol.isascii() and symbol.isprintable() else "?"
                marks[tile] = _MARKS.get(symbol) or scene.SPOT._replace(label=shown)
    return grid, marks, lodestone


def _place_marks(difficulty: Difficulty) -> dict[str, tuple[str, str]]:
    """Return a symbol and its style for each kind of notable tile, such as the tricky forks."""
    marks = zip(difficulty.places.items(), cycle(_PLACE_MARKS))
    return {label: (mark.label, mark.ink) for (label, positions), mark in marks if positions}


def draft_scene(
    draft: Draft, assessment: Assessment, cursor: Position, reason: Remark | None
) -> Scene:
    grid, marks, lodestone = _read(draft)
    if (old := assessment.level) and (old.grid.rows, old.grid.cols) != (grid.rows, grid.cols):
        assessment = Assessment()  # A route found before the maze was resized no longer fits.
    board = Scene(grid, grid.tile(cursor))
    board.trims_outer_wall = False
    board.marks, board.regions[LODESTONE] = dict(marks), lodestone

    def add_sign(tile: Tile, sign: Mark) -> None:
        """Draw a symbol on a tile. A start or door that is there stays, beside the symbol."""
        under = board.marks.get(tile, Mark("", ""))
        shown = under if under.picture else sign
        board.marks[tile] = shown._replace(label=under.label[:1] + sign.label)

    if assessment.best:
        board.lines.append(route_line(assessment.best))
        for tile, way in assessment.best.arrow_tiles.items():
            add_sign(tile, scene.ARROWS[way])
        difficulty = assessment.difficulty or Difficulty()
        for label, sign in _place_marks(difficulty).items():
            for position in difficulty.places[label]:
                add_sign(grid.tile(position), Mark(*sign))
    spots = {grid.tile(at) for it in assessment.problems if (at := it.position) and at in grid}
    suggested = set(map(grid.tile, assessment.suggestion.tiles if assessment.suggestion else ()))
    board.highlight(reason.highlights if reason else {"spot": spots, "shaded": suggested})
    if board.focus not in board.marks or grid.walls[board.focus]:
        board.marks[board.focus] = Mark("##" if grid.walls[board.focus] else CURSOR, "")
    board.point_at(board.focus)
    return board


@lru_cache(2)
def route_line(best: Game) -> scene.Line:
    """Return the line of the best route. A long one is slow to build, so a thread can cache it."""
    line = scene.Line("route", best.tiles)
    line.joined(best.level.grid)
    return line
