import random
from math import cos, floor, sin, tau

from support.mazes import FIRST_LIGHT, level_of, random_rows

from mazegame import from_grid, replay
from mazegame.core.sight import LIT, REMEMBERED, UNSEEN


def seen(game):
    grid = game.level.grid
    return {
        at for t, state in enumerate(game.sight.state) if state and (at := grid.position(t)) in grid
    }


def by_casting_rays(level, light):
    """Follow thousands of rays from tile edge to tile edge."""
    grid, (row, col), found = level.grid, level.start, {level.start}
    for ray in range(3000):
        angle = tau * (ray + 0.37) / 3000
        down, right = sin(angle), cos(angle)
        crossings = sorted((n + 0.5) / abs(speed) for speed in (down, right) for n in range(9))
        for distance in crossings:
            distance += 1e-7
            at = floor(row + down * distance + 0.5), floor(col + right * distance + 0.5)
            if at not in grid:
                break
            found.add(at)
            if grid.walls[grid.tile(at)]:
                break
    return {(r, c) for r, c in found if (r - row) ** 2 + (c - col) ** 2 <= light * light + light}


def test_sight_is_what_rays_reach_and_the_walls_that_they_graze():
    for seed in range(60):
        rng = random.Random(seed)
        light = rng.choice([1, 2, 3, 5, 10**9])
        level = level_of(f"light: {light}\n" + "\n".join(random_rows(rng, "SE", 8)))
        grid, expected, actual = level.grid, by_casting_rays(level, light), seen(replay(level, ""))
        assert expected <= actual, seed
        for row, col in actual - expected:
            assert grid.walls[grid.tile((row, col))], seed
            assert any(max(abs(row - r), abs(col - c)) == 1 for r, c in expected)


def test_light_does_not_slip_between_diagonal_walls():
    assert (1, 1) not in seen(replay(from_grid(["S#", "#E"]), ""))


def test_tiles_are_remembered():
    game = replay(level_of(FIRST_LIGHT), "EESSE")
    state = [game.sight.state[game.level.grid.tile(at)] for at in [(1, 1), (3, 5), (1, 7)]]
    assert state == [REMEMBERED, LIT, UNSEEN]


def test_in_the_dark_only_tiles_stood_on_and_walls_bumped_are_known():
    assert seen(replay(level_of("light: 0\n" + FIRST_LIGHT), "NE")) == {(0, 1), (1, 1), (1, 2)}
