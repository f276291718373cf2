import random
from dataclasses import replace
from itertools import pairwise, product

import pytest
from rich.cells import cell_len
from support.board import NO_COLOUR, drawn, text_of
from support.mazes import CAMPAIGN, FIRST_LIGHT, level_of, random_doors_level

from mazegame import from_grid, judge, load, replay
from mazegame.board.ascii import to_ascii
from mazegame.board.camera import fit, follow
from mazegame.board.dial import dial
from mazegame.board.draw import draw
from mazegame.board.game_scene import Flood, game_scene
from mazegame.board.looks import FULL_LIGHT, Look, looks_for
from mazegame.board.previews import thumbnail
from mazegame.board.scene import SHADED, STRIPED, Line, level_scene

DARK = Look("dark")
LOOKS = [
    *looks_for("truecolor", no_color=False).values(),
    looks_for("256", no_color=False)["dark"],
    DARK.in_ascii,
]
COMMON_CHARACTERS = set("▀▄█░▒·•◆◇×↑→↓←↖↗↙↘") | set(map(chr, range(0x2500, 0x2580)))


def luminance(rgb):
    linear = [it / 12.92 if it < 0.04 else ((it + 0.055) / 1.055) ** 2.4 for it in rgb.normalized]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


def contrast(one, other):
    low, high = sorted([luminance(one), luminance(other)])
    return (high + 0.05) / (low + 0.05)


def cells_of(rows):
    return [[(character, it.style) for it in row for character in it.text] for row in rows]


def random_scene(rng):
    level = rng.choice([random_doors_level(rng.randrange(99), most=9), level_of(FIRST_LIGHT)])
    scene = game_scene(replay(level, (judge(level).best_play or "")[: rng.randrange(9)]))
    tiles = list(level.grid.open_tiles())
    kinds = "spot", "line", "double-line", "shaded", "striped", "diamond", "earlier"
    scene.highlight({kind: rng.sample(tiles, 2) for kind in kinds})
    scene.has_beacons = True
    return scene


@pytest.mark.parametrize("look", LOOKS, ids=lambda look: look.name)
def test_any_scene_fills_any_box_exactly_with_common_characters(look):
    rng = random.Random(1)
    for _ in range(40):
        scene, width, height = random_scene(rng), rng.randint(1, 70), rng.randint(1, 25)
        camera = follow(scene.grid, scene.grid.position(scene.focus), width, height, None)
        for rows in thumbnail(scene, look, width, height), draw(scene, look, camera):
            text = text_of(rows)
            assert list(map(cell_len, text)) == [width] * height
            assert {it for it in "".join(text) if not it.isascii()} <= COMMON_CHARACTERS
            assert "?" not in to_ascii("".join(text))


def test_a_tile_is_the_largest_that_fits_and_a_click_finds_it_again():
    scene = level_scene(level_of(FIRST_LIGHT))
    sizes = set()
    for width, height in product(range(16, 130, 5), range(5, 30)):
        camera = fit(scene, DARK, width, height)
        sizes.add(size := camera.size)
        # Seven columns and three rows lie inside the outer wall, of which a pixel must show.
        assert 7 * size + 2 <= width and 3 * size + 2 <= 2 * height
        assert 7 * (size + 1) + 2 > width or 3 * (size + 1) + 3 > 2 * height
        for position in product(range(1, 4), range(1, 8)):
            x, y = camera.cell_of(position)
            assert 0 <= x < width and 0 <= y < height
            assert camera.position_at(x, y) == position
    assert sizes == set(range(2, 18))


def test_every_level_of_the_campaign_that_fits_covers_most_of_a_large_window():
    for path in CAMPAIGN:
        scene = level_scene(load(path))
        camera, grid = fit(scene, DARK, 159, 46), scene.grid
        assert grid.cols * camera.size > 0.66 * 159 or grid.rows * camera.size > 0.66 * 92, path


@pytest.mark.parametrize("size", range(2, 14))
def test_a_line_has_no_gap_and_reaches_the_door(size):
    level = level_of("rule: doors\n\n#######\n#S..#?#\n###.#.#\n#?....#\n#######")
    scene = level_scene(level, "EESSEENN")
    del scene.marks[level.start_tile]
    camera = fit(scene, DARK, 5 * size + 2, 40)
    cells, walk = cells_of(draw(scene, DARK, camera)), [(1, 1), (1, 3), (3, 3), (3, 5), (1, 5)]
    assert camera.size == size
    corners = list(map(camera.cell_of, walk))
    for (x, y), (to_x, to_y) in pairwise(corners):
        for col, row in product(range(x, to_x + 1), range(min(y, to_y), max(y, to_y) + 1)):
            top_of_cell = 2 * row + camera.top
            is_inside_door = col == corners[-1][0] and top_of_cell + 2 <= 2 * size
            assert is_inside_door or cells[row][col][0] in "╺━┓┃┗┛"


def test_each_step_of_a_line_can_be_counted():
    scene = level_scene(from_grid(["S....E"]), "EEEEE")
    for look in LOOKS:
        (row,) = cells_of(draw(scene, look, fit(scene, look, 12, 1)))
        styles = [style for _, style in row[2:8:2]]
        assert styles[0] != styles[1] != styles[2]


@pytest.mark.parametrize("name", ["dark", "light"])
def test_wall_and_floor_differ_by_three_to_one_in_any_light(name):
    look = Look(name)
    for light in range(FULL_LIGHT + 1):
        assert contrast(look.rgb("wall", light), look.rgb("floor", light)) >= 3


@pytest.mark.parametrize("look", LOOKS, ids=lambda look: look.name)
def test_the_unseen_and_lodestone_have_textures_of_their_own(look):
    dark = game_scene(replay(level_of(FIRST_LIGHT), ""))
    lit = level_scene(level_of("rule: doors\n\n?.S~~?"))
    in_dark, in_light = ("".join(text_of(thumbnail(it, look, 40, 10))) for it in (dark, lit))
    assert ("░" in in_dark, "~" in in_dark) == (True, False)
    assert ("░" in in_light, "~" in in_light) == (False, True)


def test_the_lantern_fades_with_distance():
    scene = game_scene(replay(replace(from_grid(["S" + "." * 12 + "E"]), light=8), ""))
    (row,) = cells_of(draw(scene, DARK, fit(scene, DARK, 28, 1)))
    levels = [luminance(style.bgcolor.triplet) for _, style in row[2:18]]
    assert levels == sorted(levels, reverse=True) and len(set(levels)) >= 8


def test_the_reasons_of_a_hint_show_without_colour():
    level = from_grid(["S.....", "......", ".....E"])
    scene, tile = level_scene(level), level.grid.tile
    scene.highlight(
        {
            "shaded": [tile((0, 2))],
            "striped": [tile((0, 4))],
            "line": [tile((1, 0)), tile((1, 1)), tile((2, 1))],
            "double-line": [tile((1, 3)), tile((1, 4))],
            "spot": [tile((2, 3))],
            "diamond": [tile((2, 0))],
        }
    )
    assert drawn(scene) == ["@ · ::· //· ", "╺━┓ · ═══ · ", "◇ ╹ · ! · ◆ "]
    assert scene.regions[SHADED] != scene.regions[STRIPED]


def test_tiles_side_by_side_are_joined_only_if_they_were_walked_in_turn():
    level = from_grid(["S.", "E."])
    scene = level_scene(level)
    scene.marks, scene.exits = {}, ()
    scene.lines = [Line("path", level.grid.walk(level.start_tile, "ESW"), stroke="light")]
    assert drawn(scene) == ["╶─╮ ", "╶─╯ "]


def test_the_light_of_a_win_runs_along_the_route():
    level = from_grid(["S" + "." * 30 + "E"])
    route = level.grid.walk(level.start_tile, "E" * 31)
    flood = Flood(level.grid, route)
    ends = [[flood.brightness(done)(route[end]) for end in (0, -1)] for done in (0, 0.3, 1)]
    assert ends == [[0, 0], [1, 0], [1, 1]]


@pytest.mark.parametrize(("turns", "way"), [(0, (0, -1)), (0.25, (1, 0)), (0.5, (0, 1))])
@pytest.mark.parametrize("rows", [7, 15])
def test_the_red_end_of_the_needle_points_the_way(rows, turns, way):
    red = [
        (x + 0.5 - rows, 2 * y + 1.5 - rows)
        for y, row in enumerate(dial(DARK, rows, turns))
        for x, (_, style) in enumerate(row)
        if style.bgcolor.triplet.red > 2.5 * style.bgcolor.triplet.green > 130
    ]
    middle = [sum(axis) / len(red) for axis in zip(*red, strict=True)]
    assert middle[0] * way[0] + middle[1] * way[1] > 0.5 + abs(
        middle[0] * way[1] + middle[1] * way[0]
    )


def test_without_pixels_the_needle_is_an_arrow():
    assert "←" in "".join(text_of(dial(NO_COLOUR, 7, 0.75, "W")))


@pytest.mark.parametrize("look", LOOKS[:4], ids=lambda look: look.name)
def test_the_four_ways_have_four_colours_and_none_is_the_exits(look):
    colours = {look.text(way).color for way in "NESW"}
    assert len(colours) == 4 and look.text("route").color not in colours


@pytest.mark.parametrize("size", [2, 4, 6, 12])
@pytest.mark.parametrize("col", [0, 2], ids=["an arrow", "the player"])
def test_a_marked_tile_shows_its_sign_whatever_stands_on_it(size, col):
    scene = game_scene(replay(from_grid(["S...E"], rule="step"), "CEE"))
    scene.highlight({"spot": [scene.grid.tile((0, col))]})
    assert "".join(text_of(thumbnail(scene, DARK, 5 * size, size))).count("!") == 1


def test_an_arrow_does_not_give_away_an_unseen_exit():
    near, far = (level_of(f"light: 0\n{row}") for row in ("SE.", "S.E"))
    assert drawn(game_scene(replay(near, "C"))) == drawn(game_scene(replay(far, "C")))
