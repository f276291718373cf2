"""Small files that could be taken for a form that they are not."""

import pytest
from support.mazes import level_of


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        (  # Its first two columns name every cell of a rectangle, as an mms file's do.
            "0 0 0 0 0 0\n0 1 0 1 1 0\n1 0 0 0 1 0\n1 1 1 0 0 0",
            ["S.....", ".#.##.", "#...#.", "###..E"],
        ),
        (". . # .\n#  . #  .\n# . . .", ["S.#.", "#.#.", "#..E"]),
    ],
)
def test_a_table_split_by_spaces_is_a_tile_a_cell(text, rows):
    end = len(rows) - 1, len(rows[0]) - 1
    assert level_of(text, start=(0, 0), exit=end).rows() == rows


def test_a_legend_that_names_plus_makes_it_a_tile_and_no_post():
    level = level_of("+   +\n+S E+\n+++++", legend="wall=+")
    assert level.rows() == ["#...#", "#S.E#", "#####"]
