"""Reading a drawn board in tests."""

import re

from mazegame.board.ascii import to_ascii
from mazegame.board.ground import flat_paint
from mazegame.board.looks import Look
from mazegame.board.previews import printout

NO_COLOUR = Look("no-colour")


def text_of(rows):
    return ["".join(piece[0] for piece in row) for row in rows]


def drawn(scene):
    """Return a scene as it looks with no colour, at two columns a tile, with # for wall."""
    rows = text_of(printout(scene, NO_COLOUR, 1000, 1000)[0])
    return [row.replace("█", to_ascii("█")) for row in rows]


def positions_painted(scene, paint):
    """Return the positions whose ground, leaving regions out, has this paint."""
    grid, grounds = scene.grid, scene.grounds(slice(0, len(scene.grid.walls)))
    return {grid.position(tile) for tile, it in enumerate(grounds) if flat_paint(it) == paint}


def marked(player, ink):
    """Return the positions of the marks in this ink on the screen's board."""
    scene = player.screen.view.scene
    return {scene.grid.position(tile) for tile, mark in scene.marks.items() if mark.ink == ink}


def panel_text(player):
    """Return the side panel's words, as one line."""
    rows = text_of(player.screen.query_one("#panel")._rows)
    return " ".join(re.sub("[│▀─┼]", " ", " ".join(rows)).split())
