"""From a maze in any form to a draft, problems and all."""

from mazegame.editor.draft import Draft
from mazegame.formats.levelfile.grid import TEXT_GRID
from mazegame.formats.levelfile.header import is_comment, key_of, sets_a_known_key
from mazegame.formats.levelfile.symbols import symbols_in
from mazegame.formats.loading import Reading
from mazegame.formats.problems import LevelError

_NO_TILE = "!"
"""For a cell that was not one character."""


def draft_from_text(text: str) -> Draft:
    return draft_from_reading(Reading({}).from_bytes(text.encode()))


def draft_from_reading(reading: Reading) -> Draft:
    """Known symbols become this program's own; doubtful ones stay, to be mended."""
    lines, grid = list(reading.report.lines), reading.tiles.grid
    first = max(grid.first_line - 1, 0)
    for number, line in grid.around:
        lines[number - 1] = f"// {line}"
    rows = _rows(reading)
    head = [line if _stays_in_header(line) else f"// {line}" for line in lines[:first]]
    comments, above = [], 0
    for line in lines[first:]:
        if is_comment(line):
            comments.append((above if grid.form == TEXT_GRID else len(rows), line))
        elif sets_a_known_key(line):
            head.append(line)
        elif line.strip():
            above += 1
    return Draft(tuple(head), tuple(rows), tuple(comments))


def _stays_in_header(line: str) -> bool:
    """The legend has been applied, and would misread the new symbols."""
    return not line.strip() or is_comment(line) or key_of(line) not in (None, "legend")


def _rows(reading: Reading) -> list[str]:
    try:
        return reading.level().rows()
    except LevelError:
        if "legend" in reading.header.places and "legend" not in reading.header.values:
            raise  # Without its legend, nobody can say what the grid means.
    grid = reading.tiles.grid
    own = {ord(s): _NO_TILE for s in symbols_in("".join(grid.rows)) if not s.isprintable()}
    own |= {ord(symbol): role.symbol for symbol, role in reading.tiles.roles.items()}
    width = max(map(len, grid.rows)) if grid.blank_floor else 1
    return [row.ljust(width).translate(own) for row in grid.rows]
