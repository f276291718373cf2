"""Magnifiers and screen readers follow the terminal's cursor."""

from support.mazes import FIRST_LIGHT, write
from support.terminal import Terminal, keys

AS_TEXT = {"NO_COLOR": "1"}
"""With colour, a large tile shows the player as a picture."""


def wait_for_cursor_on(terminal, glyph, *, away_from=None):
    def arrived():
        rows, cursor = terminal.text.splitlines(), terminal._screen.cursor
        under = rows[cursor.y][cursor.x : cursor.x + 1]
        return under == glyph and (cursor.x, cursor.y) != away_from

    terminal.until(arrived)
    return terminal._screen.cursor.x, terminal._screen.cursor.y


def test_the_cursor_stays_on_the_player_through_moves_the_map_help_and_a_resize():
    with Terminal("play", write(FIRST_LIGHT), env=AS_TEXT) as terminal:
        at = wait_for_cursor_on(terminal, "@")
        for typed in (*map(keys, "EES"), "m" + keys("S"), "m" + keys("E")):
            terminal.send(typed)
            at = wait_for_cursor_on(terminal, "@", away_from=at)
        terminal.send("?")
        terminal.see("Close")
        terminal.send("?")
        assert wait_for_cursor_on(terminal, "@") == at
        terminal.resize(120, 40)
        wait_for_cursor_on(terminal, "@", away_from=at)


def test_in_the_menu_it_is_on_the_chosen_row_and_not_on_the_preview():
    with Terminal(env=AS_TEXT) as terminal:
        terminal.see("@")
        x, y = wait_for_cursor_on(terminal, "›")
        terminal.send(keys("S"))
        assert wait_for_cursor_on(terminal, "›", away_from=(x, y)) == (x, y + 1)
