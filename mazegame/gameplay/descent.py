"""A run of the Descent: ten floors on one life, each by the dark stair or through a vault."""

import re
from concurrent.futures import Future
from dataclasses import dataclass, replace
from typing import NamedTuple

from mazegame.core.game import Game
from mazegame.core.level import Level
from mazegame.core.text import counted
from mazegame.gameplay import narration
from mazegame.gameplay.descent_map import DEPTH, EARNED, FIRST_PRESSES, Vault, best_plan, vaults_of
from mazegame.gameplay.session import Session
from mazegame.gameplay.storage.progress import Progress
from mazegame.gameplay.storage.records import Descent
from mazegame.rules import generate_without_fail
from mazegame.rules.generation.recipe import Recipe

DARK, VAULT = "D", "V"
"""The letters of a run's stairs."""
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
_SHARED_BAR = 10


class Floor(NamedTuple):
    """A line of a run's log."""

    stars: int
    needed: int
    used: int


def new_run(seed: str) -> Descent:
    return Descent(seed, 0, 1, FIRST_PRESSES, "", [], False)


def name_of(run: Descent) -> str:
    return f"descent-{run.seed}"


def seed_in(text: str) -> str | None:
    match = re.fullmatch(r"descent\W++(\w++)", text.strip().lower())
    return match[1] if match else None


def stairs_of(run: Descent) -> str:
    """A letter for each floor entered.

    The record has none for the first floor, nor for any from before there were vaults.
    """
    entered = run.floor if run.actions else len(run.log)
    return (DARK + run.stairs).ljust(entered, DARK)


def on_landing(run: Descent) -> bool:
    return not run.over and len(stairs_of(run)) < run.floor


def taking(run: Descent, stair: str) -> Descent:
    """The run once it has left its landing. A stair that is already taken stands."""
    return run.after(stair, stairs=stairs_of(run)[1:] + stair) if on_landing(run) else run


def vault_entered(run: Descent) -> Vault | None:
    """The vault that the run is in, if it is in one."""
    return vaults_of(run.seed)[run.floor] if stairs_of(run)[run.floor - 1 :] == VAULT else None


def gems_of(run: Descent) -> int:
    escaped = enumerate(stairs_of(run)[: run.floor - 1], 1)
    return sum(vaults_of(run.seed)[floor].gems for floor, stair in escaped if stair == VAULT)


def most_gems(run: Descent) -> int:
    """The verdict: all that a flawless player carries out, from this landing or stair on."""
    vaults, gems = vaults_of(run.seed), gems_of(run)
    if on_landing(run):
        return gems + best_plan(vaults, run.floor, run.presses).gems
    if vault := vault_entered(run):
        return gems + vault.gems + best_plan(vaults, run.floor + 1, run.presses - vault.price).gems
    return gems + best_plan(vaults, run.floor + 1, run.presses + EARNED).gems


def depth_in_words(floor: int) -> str:
    """A run that is through the last floor has reached the one after it."""
    return f"all {DEPTH} floors" if floor > DEPTH else f"floor {floor}"


def share_line(run: Descent) -> str:
    """It says nothing of the stairs, so that a friend can still plan the same seed."""
    gems, best = gems_of(run), best_plan(vaults_of(run.seed)).gems
    bar = ("♦" * (_SHARED_BAR * gems // best)).ljust(_SHARED_BAR, "·")
    stars = sum(Floor(*floor).stars for floor in run.log)
    score = f"{gems} of {best} gems, {depth_in_words(run.floor)}, ★ {stars}"
    return f"mazegame {name_of(run)} {bar} {score}"


@dataclass(kw_only=True)
class DescentSession(Session):
    """One floor. What follows it is chosen on the map."""

    run: Descent
    one_life = True
    has_records = False

    @property
    def counts(self) -> bool:
        return True

    def stake(self) -> str:
        return "That ends this descent."

    def is_behind(self, progress: Progress, game: Game) -> bool:
        return not self._after(game).history.startswith(progress.latest(self.run).history)

    def caught_up(self, progress: Progress) -> Session | None:
        run = progress.latest(self.run)
        same_floor = not run.over and (run.floor, run.stairs) == (self.run.floor, self.run.stairs)
        return replace(self, run=run, actions=run.actions) if same_floor else None

    def save(self, progress: Progress, game: Game) -> Future[bool]:
        return progress.save_descent(self._after(game))

    def outcome(self, progress: Progress, game: Game) -> str:
        run, sentences = self._after(game), [narration.result(game)]
        vault = vault_entered(self.run)
        if vault and game.won:
            sentences.append(f"Its {vault.gems} gems are yours.")
        elif game.stars == 3:
            sentences.append("Three stars earn a press.")
        if run.over:
            sentences.append("The descent ends here.")
        else:
            sentences.append(f"You carry {counted(run.presses, 'press')} down.")
        return " ".join(sentences)

    def share_line(self, progress: Progress, game: Game) -> str:
        return share_line(self._after(game))

    def _after(self, game: Game) -> Descent:
        run, actions = self.run, "".join(game.actions)
        new = actions[len(run.actions) :]
        if not game.over:
            return run.after(new, actions=actions)
        floor = Floor(game.stars, game.verdict.needed or 0, game.presses_used)
        return run.after(
            new + "/",
            floor=run.floor + 1 if game.won else run.floor,
            presses=self._carried_out(game),
            actions="",
            log=[*run.log, list(floor)],
            over=game.lost or run.floor == DEPTH,
        )

    def _carried_out(self, game: Game) -> int:
        """No flawless game leaves more than the map counts on, or its verdict would be wrong."""
        brought = self.run.presses
        if vault := vault_entered(self.run):
            return brought - vault.price  # Its spares and unused presses stay behind.
        if game.stars == 3:
            return min(game.presses_left, brought) + EARNED
        return game.presses_left


def descent_session(run: Descent) -> DescentSession:
    """The floor that the run is on: by the dark stair, unless it has taken the vault."""
    run = taking(run, DARK)
    vault = vault_entered(run)
    level = _vault_level(run, vault) if vault else _dark_level(run)
    return DescentSession(level, actions=run.actions, run=run)


def _dark_level(run: Descent) -> Level:
    level = generate_without_fail(
        FLOORS[run.floor - 1]._replace(seed=f"{name_of(run)} {run.floor}")
    )
    needed = level.compass or 0
    return replace(
        level,
        compass=needed + run.presses,
        title=f"Descent, floor {run.floor} of {DEPTH}",
        note=f"One life. This floor gives {counted(needed, 'press')}, and you bring {run.presses}. "
        "Make no guess and waste no press, and you leave with one more.",
    )


def _vault_level(run: Descent, vault: Vault) -> Level:
    kind = vault.terrain
    level = generate_without_fail(vault.recipe._replace(seed=f"{name_of(run)} vault {run.floor}"))
    return replace(
        level,
        title=f"Descent, vault {run.floor}: {vault.gems} gems",
        note="One life, no undo: plan before you step. Point at a tile to see what a press there "
        f"would tell. {kind.glyph} is a {kind.word}: {kind.about}.",
    )
