"""Checks that a remark's words agree with what it draws on the board."""

import re
from itertools import pairwise

NAMES = {
    "spot": r"marked !",
    "line": r"[Tt]he thick line",
    "double-line": r"[Tt]he double line",
    "shaded": r"shaded",
    "striped": r"striped",
    "earlier": r"earlier arrow",
    "diamond": r"◇",
}


def assert_names_what_it_draws(remark, grid):
    named = {kind for kind, name in NAMES.items() if re.search(name, remark.text)}
    assert named == {kind for kind, tiles in remark.highlights.items() if tiles}, remark.text
    for kind in named & {"line", "double-line"}:
        # A tile that is joined to neither of its neighbours in the list would not be drawn.
        joined = [b - a in grid.offsets.values() for a, b in pairwise(remark.highlights[kind])]
        assert all(map(any, pairwise([False, *joined, False]))), remark.text
