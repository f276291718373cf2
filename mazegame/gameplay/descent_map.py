"""The map of a descent: its vaults, and what each way through them yields.

Players share seeds, so any change to these numbers or to the order of the draws breaks them.
"""

from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from mazegame.core.kinds import TERRAIN, Kind
from mazegame.rules.generation.recipe import Recipe
from mazegame.rules.generation.rng import Rng

DEPTH = 10
FIRST_PRESSES = 3
EARNED = 1
"""The presses that three stars earn on a dark floor."""

_PRICES = {
    **dict.fromkeys((2, 3, 4), (1, 2)),
    **dict.fromkeys((5, 6, 7), (1, 2, 3)),
    **dict.fromkeys((8, 9, 10), (2, 3)),
}
"""What the vault of each floor may cost."""
_LEVELS = tuple(
    Recipe("", "doors", cols, rows, doors=doors, compass=price, terrain=(terrain,))
    for price, terrain, cols, rows, doors in (
        (1, "lodestone", 15, 11, 4),
        (1, "spare", 15, 11, 5),
        (1, "milestone", 15, 11, 5),
        (2, "lodestone", 17, 13, 6),
        (2, "spare", 19, 13, 8),
        (2, "milestone", 19, 13, 9),
        (3, "lodestone", 19, 13, 8),
    )
)
"""Spares and milestones save presses, so a small level with them seldom needs three."""
_LEAST_OF_EACH_STAIR = 3
_LATEST_FIRST_VAULT = 4
"""A best plan that begins with more dark floors than this allows is a dull start."""


class Vault(NamedTuple):
    price: int
    gems: int
    recipe: Recipe

    @property
    def terrain(self) -> Kind:
        return next(kind for kind in TERRAIN if self.recipe.terrain == (kind.word,))


Vaults = Mapping[int, Vault]
"""By floor."""


class Plan(NamedTuple):
    gems: int
    floors: tuple[int, ...]
    """Where it takes the vault. Everywhere else it takes the dark stair."""


@lru_cache(32)
def vaults_of(seed: str) -> Vaults:
    rng = Rng(f"descent-{seed} map")
    while True:
        vaults = _drawn(rng)
        if _worth_planning(vaults):
            return vaults


def best_plan(vaults: Vaults, floor: int = 1, presses: int = FIRST_PRESSES) -> Plan:
    """The most gems from this landing on, for a player who is flawless on every floor."""
    if floor > DEPTH:
        return Plan(0, ())
    dark, vault = best_plan(vaults, floor + 1, presses + EARNED), vaults.get(floor)
    if not vault or vault.price > presses:
        return dark
    below = best_plan(vaults, floor + 1, presses - vault.price)
    return max(dark, Plan(vault.gems + below.gems, (floor, *below.floors)))


def presses_along(
    vaults: Vaults, taken: Collection[int], floor: int = 1, presses: int = FIRST_PRESSES
) -> dict[int, int]:
    """What a flawless player holds after each floor. Below 0, a vault could not be paid for."""
    held = {}
    for number in range(floor, DEPTH + 1):
        presses += -vaults[number].price if number in taken else EARNED
        held[number] = presses
    return held


def _drawn(rng: Rng) -> Vaults:
    vaults: dict[int, Vault] = {}
    for floor, prices in _PRICES.items():
        price = rng.pick(prices)
        gems = 3 * price + 1 + floor // 4 + rng.below(3)
        # It holds more than every vault above it that is no dearer.
        to_beat = max((above.gems for above in vaults.values() if above.price <= price), default=0)
        recipe = rng.pick([recipe for recipe in _LEVELS if recipe.compass == price])
        vaults[floor] = Vault(price, max(gems, to_beat + 1), recipe)
    return vaults


def _worth_planning(vaults: Vaults) -> bool:
    """Whether the best plan mixes both stairs, and beats each rule of thumb."""
    best = best_plan(vaults)
    nearest_first = sorted(vaults)
    deepest_first = sorted(vaults, reverse=True)
    richest_first = sorted(deepest_first, key=lambda floor: -vaults[floor].gems)
    return (
        _LEAST_OF_EACH_STAIR <= len(best.floors) <= len(vaults) - _LEAST_OF_EACH_STAIR
        and best.floors[0] <= _LATEST_FIRST_VAULT
        and all(
            _greedy_gems(vaults, wishes) < best.gems
            for wishes in (nearest_first, deepest_first, richest_first)
        )
    )


def _greedy_gems(vaults: Vaults, wishes: Iterable[int]) -> int:
    """The gems from adding these vaults to a plan in turn, each if it can still be paid for."""
    taken: list[int] = []
    for floor in wishes:
        if min(presses_along(vaults, [*taken, floor]).values()) >= 0:
            taken.append(floor)
    return sum(vaults[floor].gems for floor in taken)
