"""The search for one small change that makes a level *good*: winnable, and free of warnings.

The search first tries changing only the *budget*, which is the compass presses and steps that the
player gets. Then it tries each change to the maze: flipping one tile between wall and floor, moving
one door, spare press or milestone, or adding a door. Most changes alter the length of the best
route, so the budget is fitted again if need be. The game's own solver checks every try.

Changes near the best route come first, as they are the likeliest to matter. The search stops when
it has found a few changes that work, or has used up its allowance of work, and then names the one
that alters the level least. The allowance counts tiles and not time, so a level gets the same
suggestion on every machine.
"""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from itertools import chain, product, zip_longest
from typing import NamedTuple

from mazegame.core.compass import Compass
from mazegame.core.grid import Position, framed
from mazegame.core.interrupt import checkpoint
from mazegame.core.kinds import SPECIAL, Kind
from mazegame.core.level import Level
from mazegame.core.verdict import Verdict
from mazegame.rules import judge, rule_of
from mazegame.rules.flaws import faults_of_design
from mazegame.rules.route import usual_limit

_ALLOWANCE = 800_000
"""The search for a change gives up after solving about this many tiles, which takes seconds."""
_ENOUGH_TO_CHOOSE_FROM = 8
"""The search stops once it has found this many changes that fix the level, and picks one."""
_MOST_TILES = 20_000
"""In a level with more tiles, the search changes only the presses and steps, not the maze."""
_BUDGET_DISTURBANCE = 4
"""In ranking changes, a new step or press limit weighs as much as a route this much longer."""
_EXTRA_STEPS = 2
"""A suggested step limit for a doors level allows this many extra: one wrong step and back."""

Change = Mapping[Position, Kind]
"""An edit to a maze, as the new kind (wall, floor, door and so on) at each position it alters."""


class Suggestion(NamedTuple):
    """A change that would fix a level. If none was found, only `text` is set, to say so."""

    text: str
    """What to tell the level's author, such as which wall to open."""
    tiles: Change = {}
    budget: Mapping[str, int] = {}
    """The new values of the header keys `compass` and `steps`, where they change."""

    @property
    def was_found(self) -> bool:
        return bool(self.tiles or self.budget)


class _Trial(NamedTuple):
    level: Level
    verdict: Verdict


def suggest(level: Level, verdict: Verdict, ignored: Collection[str] = ()) -> Suggestion | None:
    """Look for one change that makes the level winnable with no warnings.

    Returns None if the level needs no change. Warnings whose codes are in `ignored` do not count.
    This can take a few seconds.
    """
    search, before = _Search(verdict, ignored), _Trial(level, verdict)
    if search.is_good(before):
        return None
    if after := search.with_good_budget(level):
        return _described({}, level, after.level)
    if len(level.grid.walls) > _MOST_TILES:
        return Suggestion(
            "No other limit on steps or presses fixes this level, and its maze is too large to "
            "search for a tile to change."
        )
    found, tried, which = [], 0, "possible"
    for tried, change in enumerate(_changes(before), 1):
        if after := search.with_good_budget(_changed(level, change)):
            found.append((_disturbance(before, after), tried, change, after.level))
        if search.work_left <= 0 or len(found) == _ENOUGH_TO_CHOOSE_FROM:
            which = "likeliest"
            break
    if not found:
        passage = "with a door at its end" if level.doors else "or a loop"
        advice = "" if verdict.par is None else f" Add a side passage {passage}."
        return Suggestion(f"None of the {tried:,} {which} single changes fixes this level.{advice}")
    *_, change, best = min(found)
    return _described(change, level, best)


class _Search:
    """Solves changed copies of a level, and counts how much of the allowed work is left."""

    def __init__(self, verdict: Verdict, ignored: Collection[str]) -> None:
        self._verdict, self._ignored = verdict, ignored
        self.work_left = _ALLOWANCE

    def is_good(self, trial: _Trial) -> bool:
        faults = faults_of_design(*trial)
        return trial.verdict.winnable and all(fault.code in self._ignored for fault in faults)

    def with_good_budget(self, level: Level) -> _Trial | None:
        """Return the level with limits on presses and steps that leave no warning, or None.

        Looser limits never remove a warning that the tightest winning ones have. So the tightest
        are tried first, and only then the limits that are closer to what the author wrote.
        """
        if any(rule_of(level).validate(level)):
            return None
        for presses in self._press_counts(level):
            if tightest := self._if_good(level, presses, None):
                par = tightest.verdict.par or 0
                roomy = usual_limit(par) if presses is None else par + _EXTRA_STEPS
                all_presses = dict.fromkeys([level.compass, tightest.verdict.compass])
                budgets = product(all_presses, dict.fromkeys([level.steps, roomy, par]))
                return next(filter(None, (self._if_good(level, *each) for each in budgets)), None)
        return None

    def _press_counts(self, level: Level) -> Iterator[int | None]:
        """Yield the numbers of presses to try. None stands for as many as the level needs."""
        if self._verdict.PRESSES_SAVE_STEPS:
            # Stop below doors - 1 presses: with that many, it does not matter where one presses.
            yield from dict.fromkeys([self._verdict.compass, *range(1, len(level.doors) - 1)])
        else:
            yield None

    def _if_good(self, level: Level, compass: int | None, steps: int | None) -> _Trial | None:
        checkpoint()
        self.work_left -= _work_to_judge(level)
        level = replace(level, compass=compass, steps=steps)
        return trial if self.is_good(trial := _Trial(level, judge(level))) else None


def _work_to_judge(level: Level) -> int:
    """Estimate the work of solving a level, as its tiles times a weight.

    The weight doubles with each spare press, with every two doors past five, and once more if
    there is any terrain. That is roughly how the time of the doors solver grows.
    """
    doors = max(len(level.doors) - 5, 0) // 2
    return len(level.grid.walls) << (doors + len(level.tiles_of(Kind.SPARE)) + bool(level.terrain))


def _changes(trial: _Trial) -> Iterator[Change]:
    """Yield each edit to try, taking turns to flip a wall and to move a door or special tile."""
    level, grid = trial.level, trial.level.grid
    route = grid.walk(level.start_tile, trial.verdict.route or "")
    no_walls = replace(grid, walls=bytes(framed([bytes(grid.cols)] * grid.rows, grid.cols)))
    nearest_first, cells = Compass(no_walls, sorted(set(route))).distances, level.cells()

    def flips() -> Iterator[Change]:
        for tile in nearest_first:
            row, col = at = grid.position(tile)
            is_inner = 0 < row < grid.rows - 1 and 0 < col < grid.cols - 1
            if cells[tile] == Kind.OPEN:
                yield {at: Kind.WALL}
            elif cells[tile] == Kind.WALL and is_inner and grid.ways(tile):
                yield {at: Kind.OPEN}

    def moves() -> Iterator[Change]:
        floor = [tile for tile in nearest_first if cells[tile] == Kind.OPEN and level.doors]
        # A door looks best in a dead end, so dead ends are tried first.
        for to in map(grid.position, sorted(floor, key=lambda tile: len(grid.ways(tile)) > 1)):
            for at, kind in level.specials:
                if kind != Kind.LODESTONE:  # Moving one tile of a whole patch seldom matters.
                    yield {at: Kind.OPEN, to: kind}
            yield {to: Kind.DOOR}

    return filter(None, chain.from_iterable(zip_longest(flips(), moves())))


def _changed(level: Level, change: Change) -> Level:
    walls = bytearray(level.grid.walls)
    for at, kind in change.items():
        walls[level.grid.tile(at)] = kind == Kind.WALL
    kinds = {**dict(level.specials), **change}
    specials = tuple(sorted((at, kind) for at, kind in kinds.items() if kind in SPECIAL))
    return replace(level, grid=replace(level.grid, walls=bytes(walls)), specials=specials)


def _disturbance(before: _Trial, after: _Trial) -> int:
    """Score how much a change alters a level: tiles cut off, route length, and new limits."""

    def reachable(level: Level) -> int:
        return len(Compass(level.grid, [level.start_tile]).distances)

    cut_off = max(reachable(before.level) - reachable(after.level), 0)
    longer = abs((after.verdict.par or 0) - (before.verdict.par or 0))
    return cut_off + longer + _BUDGET_DISTURBANCE * len(_new_budget(before.level, after.level))


def _new_budget(old: Level, new: Level) -> dict[str, int]:
    values = {key: getattr(new, key) for key in ("compass", "steps")}
    return {key: value for key, value in values.items() if value != getattr(old, key)}


def _described(change: Change, old: Level, new: Level) -> Suggestion:
    budget, parts = _new_budget(old, new), []
    match [("{},{}".format(*at), kind) for at, kind in change.items()]:
        case [(at, Kind.OPEN)]:
            parts.append(f"open the wall at {at}")
        case [(at, kind)]:
            parts.append(f"put a {kind.word} at {at}")
        case [(at, _), (to, kind)]:
            parts.append(f"move the {kind.word} at {at} to {to}")
    if budget:
        parts.append("set " + " and ".join(f"{key}: {value}" for key, value in budget.items()))
    return Suggestion(f"{', and '.join(parts).capitalize()}.", change, budget)
