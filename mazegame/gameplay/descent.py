"""The Descent: ten beacon floors on one life, where presses saved are carried down."""

import re
import time
from concurrent.futures import Future
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from mazegame.core.game import Game
from mazegame.core.text import counted
from mazegame.gameplay import narration
from mazegame.gameplay.session import Epilogue, Score, Session
from mazegame.generation.recipe import Recipe
from mazegame.rules import generate_without_fail
from mazegame.storage.progress import Progress
from mazegame.storage.records import Descent

SPARE_PRESSES = 3
FLOORS = tuple(
    Recipe("", "beacon", cols, rows, light=light, reasoned=reasoned)
    for cols, rows, light, reasoned in (
        (13, 11, 5, 2),
        (17, 11, 5, 2),
        (17, 15, 5, 3),
        (19, 15, 4, 3),
        (21, 17, 4, 4),
        (25, 17, 4, 5),
        (25, 19, 3, 5),
        (27, 19, 3, 6),
        (27, 19, 2, 7),
        (27, 21, 2, 8),
    )
)
"""Each is larger or dimmer than the last. Players share seeds, so these never change."""


class Floor(NamedTuple):
    """A line of a run's log."""

    stars: int
    needed: int
    used: int


def new_run(seed: str) -> Descent:
    return Descent(seed, time.time(), 1, SPARE_PRESSES, "", [], False)


def name_of(run: Descent) -> str:
    return f"descent-{run.seed}"


def seed_in(text: str) -> str | None:
    match = re.fullmatch(r"descent\W++(\w++)", text.strip().lower())
    return match[1] if match else None


def depth_in_words(floor: int) -> str:
    """A run that is through the last floor has reached the one after it."""
    return f"all {len(FLOORS)} floors" if floor > len(FLOORS) else f"floor {floor}"


@dataclass(kw_only=True)
class DescentSession(Session):
    run: Descent
    one_life = True

    def best(self, progress: Progress) -> None:
        return None

    def unfinished(self, progress: Progress) -> None:
        return None

    def save(self, progress: Progress, game: Game) -> Future[bool]:
        run = self._after(game)
        if game.won and not run.over:
            self.next = partial(descent_session, run)
        return progress.save_descent(run)

    def outcome(self, progress: Progress, game: Game) -> str:
        run = self._after(game)
        if run.over:
            return f"{narration.result(game)} The descent ends here."
        return f"{narration.result(game)} You carry {counted(run.presses, 'press')} down."

    def share_line(self, progress: Progress, game: Game) -> str:
        return share_line(self._after(game))

    def epilogue(self, progress: Progress, game: Game) -> Epilogue | None:
        run = self._after(game)
        return summary(run, progress.best_depth) if run.over else None

    def _after(self, game: Game) -> Descent:
        run = self.run
        if not game.over:
            return run._replace(actions="".join(game.actions))
        floor = Floor(game.stars, game.verdict.needed or 0, game.presses_used)
        return run._replace(
            floor=run.floor + game.won,
            presses=game.presses_left,
            actions="",
            log=[*run.log, list(floor)],
            over=game.lost or run.floor == len(FLOORS),
        )


def descent_session(run: Descent) -> Session:
    recipe = FLOORS[run.floor - 1]._replace(seed=f"{name_of(run)} {run.floor}")
    level = generate_without_fail(recipe)
    needed = level.compass or 0
    level = replace(
        level,
        compass=needed + run.presses,
        title=f"Descent, floor {run.floor} of {len(FLOORS)}",
        note=f"One life. This floor gives {counted(needed, 'press')}, and you bring {run.presses}.",
    )
    return DescentSession(level, actions=run.actions, run=run)


def share_line(run: Descent) -> str:
    stars = sum(Floor(*floor).stars for floor in run.log)
    spare = f", {counted(run.presses, 'press')} to spare" * (run.floor > len(FLOORS))
    return f"mazegame {name_of(run)}: {depth_in_words(run.floor)}, ★ {stars}{spare}"


def summary(run: Descent, best_depth: int) -> Epilogue:
    scores = [Score(f"Floor {number}", None, "·  ") for number in range(1, len(FLOORS) + 1)]
    for number, floor in enumerate(Floor(*floor) for floor in run.log):
        scores[number] = scores[number]._replace(stars=floor.stars, detail=_in_words(floor))
    through = run.floor > len(FLOORS)
    title = "Through the deep" if through else f"Lost on floor {run.floor}"
    sentences = [
        f"You still had {counted(run.presses, 'press')}." * bool(run.presses),
        f"Your best is {depth_in_words(max(best_depth, run.floor))}.",
        f"A friend can try the same floors with the seed {name_of(run)}.",
    ]
    return Epilogue(title, " ".join(sentences).strip(), scores, share_line(run), through)


def _in_words(floor: Floor) -> str:
    if not floor.stars:
        return "lost"
    if extra := floor.used - floor.needed:
        return f"{counted(abs(extra), 'press')} {'wasted' if extra > 0 else 'won back'}"
    return ""
