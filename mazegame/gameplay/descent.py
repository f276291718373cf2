"""The Descent: ten floors on one life, each played as a dark maze or as a vault.

One attempt at it is a *descent*. Between floors the player stands on a *landing*, and chooses a
stair. Dark mazes earn presses, and vaults turn presses into gems, which are the score.
"""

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
"""The letters by which the two stairs are stored."""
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
"""How each floor's dark maze is generated. A change would alter the seeds that players share."""


class FloorResult(NamedTuple):
    """One entry of a descent's `log`: the stars won, and the presses needed and used."""

    stars: int
    needed: int
    used: int


def new_descent(seed: str) -> Descent:
    return Descent(seed, 0, 1, FIRST_PRESSES, "", [], False)


def name_of(descent: Descent) -> str:
    return f"descent-{descent.seed}"


def seed_in(text: str) -> str | None:
    """Return the seed in a name such as "descent-48213", or None if it is no such name."""
    match = re.fullmatch(r"descent\W++(\w++)", text.strip().lower())
    return match[1] if match else None


def stairs_of(descent: Descent) -> str:
    """Return the letter of the stair taken to each floor so far.

    The record holds no letter for the first floor, or for floors played in a release that had no
    vaults. All of those were dark mazes.
    """
    entered = descent.floor if descent.actions else len(descent.log)
    return (DARK + descent.stairs).ljust(entered, DARK)


def on_landing(descent: Descent) -> bool:
    """Return whether the player still has to choose a stair to the current floor."""
    return not descent.over and len(stairs_of(descent)) < descent.floor


def taking(descent: Descent, stair: str) -> Descent:
    """Return the descent after taking a stair. If one is already taken, nothing changes."""
    return (
        descent.after(stair, stairs=stairs_of(descent)[1:] + stair)
        if on_landing(descent)
        else descent
    )


def leaving(descent: Descent) -> Descent:
    """Return the descent marked as over, for a player who chooses to leave between floors."""
    return descent.after("L", over=True)


def was_lost(descent: Descent) -> bool:
    return len(descent.log) == descent.floor


def vault_entered(descent: Descent) -> Vault | None:
    """Return the vault that the player is in, if any."""
    return (
        vaults_of(descent.seed)[descent.floor]
        if stairs_of(descent)[descent.floor - 1 :] == VAULT
        else None
    )


def gems_of(descent: Descent) -> int:
    escaped = enumerate(stairs_of(descent)[: descent.floor - 1], 1)
    return sum(vaults_of(descent.seed)[floor].gems for floor, stair in escaped if stair == VAULT)


def most_gems(descent: Descent) -> int:
    """Return the most gems that the descent can still end with, if every floor is played well."""
    vaults, gems = vaults_of(descent.seed), gems_of(descent)
    if on_landing(descent):
        return gems + best_plan(vaults, descent.floor, descent.presses).gems
    if vault := vault_entered(descent):
        return (
            gems
            + vault.gems
            + best_plan(vaults, descent.floor + 1, descent.presses - vault.price).gems
        )
    return gems + best_plan(vaults, descent.floor + 1, descent.presses + EARNED).gems


def how_far(floor: int) -> str:
    """Return a depth in words. A descent that has won the last floor is on the one after it."""
    return f"all {DEPTH} floors" if floor > DEPTH else f"floor {floor}"


def share_line(descent: Descent) -> str:
    """Return the result as one line. It names no stair, so a friend can still plan that seed."""
    gems = f"♦ {gems_of(descent)} of {best_plan(vaults_of(descent.seed)).gems} gems"
    stars = sum(FloorResult(*floor).stars for floor in descent.log)
    return f"mazegame {name_of(descent)} {gems}, {how_far(descent.floor)}, ★ {stars}"


@dataclass(kw_only=True)
class DescentSession(Session):
    """One floor of a descent. It has no `next`, since the player chooses the next floor's stair."""

    descent: Descent
    one_life = True
    has_records = False

    @property
    def counts(self) -> bool:
        return True

    def give_up_warning(self) -> str:
        return "Giving up ends this descent."

    def is_behind(self, progress: Progress, game: Game) -> bool:
        return not self._after(game).history.startswith(progress.latest(self.descent).history)

    def caught_up(self, progress: Progress) -> Session | None:
        descent = progress.latest(self.descent)
        same_floor = not descent.over and (descent.floor, descent.stairs) == (
            self.descent.floor,
            self.descent.stairs,
        )
        return replace(self, descent=descent, actions=descent.actions) if same_floor else None

    def save(self, progress: Progress, game: Game) -> Future[bool]:
        return progress.save_descent(self._after(game))

    def outcome(self, progress: Progress, game: Game) -> str:
        descent, sentences = self._after(game), [narration.result(game)]
        vault = vault_entered(self.descent)
        if vault and game.won:
            sentences.append(f"The vault's {vault.gems} gems are yours.")
        elif game.stars == 3:
            sentences.append("Your three stars earn you one more press.")
        if descent.over:
            sentences.append("The descent ends here.")
        else:
            sentences.append(f"You carry {counted(descent.presses, 'press')} down.")
        return " ".join(sentences)

    def share_line(self, progress: Progress, game: Game) -> str:
        return share_line(self._after(game))

    def _after(self, game: Game) -> Descent:
        """Return the descent's record, updated with what has been played on this floor."""
        descent, actions = self.descent, "".join(game.actions)
        new = actions[len(descent.actions) :]
        if not game.over:
            return descent.after(new, actions=actions)
        floor = FloorResult(game.stars, game.verdict.needed or 0, game.presses_used)
        return descent.after(
            new + "/",
            floor=descent.floor + 1 if game.won else descent.floor,
            presses=self._carried_out(game),
            actions="",
            log=[*descent.log, list(floor)],
            over=game.lost or descent.floor == DEPTH,
        )

    def _carried_out(self, game: Game) -> int:
        """Return how many presses the player takes down to the next floor.

        Three stars never leave more than `best_plan` counts on, so that its total stays true.
        """
        brought = self.descent.presses
        if vault := vault_entered(self.descent):
            return brought - vault.price  # Presses left over in a vault stay there.
        if game.stars == 3:
            return min(game.presses_left, brought) + EARNED
        return game.presses_left


def descent_session(descent: Descent) -> DescentSession:
    """Return a session for the current floor: its dark maze, unless the vault has been taken."""
    descent = taking(descent, DARK)
    is_vault = vault_entered(descent)
    level = vault_level(descent.seed, descent.floor) if is_vault else _dark_level(descent)
    place = f"Floor {descent.floor} of {DEPTH}"
    return DescentSession(level, actions=descent.actions, place=place, descent=descent)


def _dark_level(descent: Descent) -> Level:
    level = generate_without_fail(
        FLOORS[descent.floor - 1]._replace(seed=f"{name_of(descent)} {descent.floor}")
    )
    needed = level.compass or 0
    return replace(
        level,
        compass=needed + descent.presses,
        title="A dark maze",
        note=f"You have one life. This floor gives you {counted(needed, 'press')}, and you bring "
        f"{descent.presses}. Win three stars to earn one more.",
    )


def vault_level(seed: str, floor: int) -> Level:
    vault = vaults_of(seed)[floor]
    level = generate_without_fail(vault.recipe._replace(seed=f"descent-{seed} vault {floor}"))
    return replace(
        level,
        title=f"A vault of {vault.gems} gems",
        note="You have one life and no undo, so plan before you step. Look ahead to a tile to see "
        "what a press there would tell you.",
    )
