"""From a maze in any form to a draft, problems and all."""

from mazegame.editor.draft import Draft
from mazegame.importers.readers import text_grid
from mazegame.importers.symbol_grid import BAD_CELL
from mazegame.levelfile.header import is_comment, key_of, sets_a_known_key
from mazegame.levelfile.problems import LevelError
from mazegame.levelfile.symbols import OWN_SYMBOLS
from mazegame.loading import Reading


def draft_from_text(text: str) -> Draft:
    return draft_from_reading(Reading({}).from_bytes(text.encode()))


def draft_from_reading(reading: Reading) -> Draft:
    """Known symbols become this program's own; doubtful ones stay, to be mended."""
    lines, grid, around = list(reading.report.lines), reading.grid, reading.around
    first = around.first_line - 1 if around else 0
    for number, line in around.lines() if around else ():
        lines[number - 1] = f"// {line}"
    try:
        rows = reading.level().rows()
    except LevelError as error:
        is_broken = "legend" in reading.header.places and "legend" not in reading.header.values
        if is_broken or any(problem.code == "swapped" for problem in error.problems):
            raise  # Without a legend, nobody can say what the grid means.
        own = {ord(s): OWN_SYMBOLS[role] for s, role in reading.symbols().roles.items()}
        own[ord(BAD_CELL)] = "!"
        width = max(map(len, grid.rows)) if grid.blank_floor else 1
        rows = [row.ljust(width).translate(own) for row in grid.rows]
    # The legend has been applied, and would misread the new symbols.
    head = [f"// {line}" if key_of(line) == "legend" else line for line in lines[:first]]
    comments, above = [], 0
    for line in lines[first:]:
        if is_comment(line):
            comments.append((above if grid.form == text_grid.FORM else len(rows), line))
        elif sets_a_known_key(line):
            head.append(line)
        elif line.strip():
            above += 1
    return Draft(tuple(head), tuple(rows), tuple(comments))
