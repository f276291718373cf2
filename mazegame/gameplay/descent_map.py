"""The map of a descent: the price and the gems of each vault, and the best plan through them.

A seed draws maps at random until one is worth planning: its best plan must mix vaults with dark
mazes, and must beat three rules of thumb. The best plan is found by trying both stairs on every
floor, which is at most 512 plans.

Players share seeds, so neither these numbers nor the order of the random draws may ever change.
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
"""How many compass presses a player earns by winning three stars in a dark maze."""

_PRICES = {
    **dict.fromkeys((2, 3, 4), (1, 2)),
    **dict.fromkeys((5, 6, 7), (1, 2, 3)),
    **dict.fromkeys((8, 9, 10), (2, 3)),
}
"""The prices, in presses, that each floor's vault may have. The seed picks one of them."""
_VAULT_RECIPES = tuple(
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
"""The kinds of level in a vault. Only lodestone has a price of three, because a small level with
spare presses or milestones seldom takes that many presses."""
_LEAST_OF_EACH_STAIR = 3
"""The best plan must take at least this many vaults, and this many dark mazes."""
_LATEST_FIRST_VAULT = 4
"""The best plan must take a vault by this floor, or the start of the descent would be dull."""


class Vault(NamedTuple):
    price: int
    gems: int
    recipe: Recipe

    @property
    def terrain(self) -> Kind:
        return next(kind for kind in TERRAIN if self.recipe.terrain == (kind.word,))


Vaults = Mapping[int, Vault]
"""The vault on each floor. The first floor has none."""


class Plan(NamedTuple):
    gems: int
    floors: tuple[int, ...]
    """The floors on which the plan takes the vault. On all others it takes the dark maze."""


@lru_cache(32)
def vaults_of(seed: str) -> Vaults:
    rng = Rng(f"descent-{seed} map")
    while True:
        vaults = _random_vaults(rng)
        if _worth_planning(vaults):
            return vaults


def best_plan(vaults: Vaults, floor: int = 1, presses: int = FIRST_PRESSES) -> Plan:
    """Return the plan that wins most gems from `floor` down, with three stars in each dark maze."""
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
    """Return the presses in hand on reaching each floor, up to the one after the last.

    `taken` holds the floors whose vaults are taken. A number below 0 means that the vault on the
    floor above cannot be paid for.
    """
    held = {floor: presses}
    for number in range(floor, DEPTH + 1):
        held[number + 1] = held[number] + (-vaults[number].price if number in taken else EARNED)
    return held


def _random_vaults(rng: Rng) -> Vaults:
    vaults: dict[int, Vault] = {}
    for floor, prices in _PRICES.items():
        price = rng.pick(prices)
        gems = 3 * price + 1 + floor // 4 + rng.below(3)
        # A vault must hold more than any vault above it that has the same price or a lower one.
        to_beat = max((above.gems for above in vaults.values() if above.price <= price), default=0)
        recipe = rng.pick([recipe for recipe in _VAULT_RECIPES if recipe.compass == price])
        vaults[floor] = Vault(price, max(gems, to_beat + 1), recipe)
    return vaults


def _worth_planning(vaults: Vaults) -> bool:
    """Return whether the best plan mixes vaults with dark mazes, and beats each greedy plan."""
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
    """Return the gems won by planning the vaults in `wishes` in turn, skipping any too dear."""
    taken: list[int] = []
    for floor in wishes:
        if min(presses_along(vaults, [*taken, floor]).values()) >= 0:
            taken.append(floor)
    return sum(vaults[floor].gems for floor in taken)
