"""Decode a file into lines, and remove what an editor, a terminal or a chat has added to them."""

import re

import webencodings

from mazegame.core.grid import MAX_TILES
from mazegame.formats.levelfile.block import Block
from mazegame.formats.levelfile.code import code_to_text, is_code
from mazegame.formats.levelfile.header import is_comment, sets_a_known_key
from mazegame.formats.levelfile.symbols import ZERO_WIDTH
from mazegame.formats.problems import Place, Report

_ESCAPE_CODE = r"\x1b\[(?:[0-9;]{0,40}+[mKJ]|H)"
_TRIPLE_QUOTE = r"""^[\w .]{1,40}+= ?r?(?:"{3}|'{3})\\?|(?:"{3}|'{3})[\w.()]{0,40}+$"""
"""Matches the start or the end of a Python string of several lines."""
_GLUED_FENCE = r"^```(?=[^A-Za-z\s`])|(?<=[^\s`]) *+```$"
"""Matches a code fence that shares its line with a row of the maze."""
FENCE = r"\s*+(`{3,}+|~{3,}+)"
"""Matches a line that opens or closes a Markdown code fence."""
_LONGEST_PREAMBLE = 200
"""A level that is pasted into a message is looked for in this many first lines."""


def read_lines(data: bytes, report: Report) -> list[str]:
    """Return the lines of a text file, or of the file that a level code stands for.

    The lines are also stored in the report. Raises `LevelError` if the data cannot be read as text.
    """
    try:
        text, _ = webencodings.decode(data, "utf-8", errors="strict")
    except UnicodeDecodeError as error:
        before = error.object[: error.start]
        place = Place(before.count(b"\n") + 1, len(before) - before.rfind(b"\n"))
        report.fail("encoding", "This is not UTF-8 text.", "Save the file as UTF-8.", place)
    if is_code(text):
        text = code_to_text(text)
    # On a large file, this test is far quicker than a replacement that finds nothing.
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    text = text.replace("\xa0", " ")  # Text copied from a web page has no-break spaces.
    if len(text) > MAX_TILES and text.count("\n") > MAX_TILES:
        message = "The file has more lines than the limit of 20 million tiles."
        report.fail("too-large", message, "Use a smaller maze.")
    report.lines = lines = text.split("\n")
    if "<" in text and "\n>>>>>>>" in text and (marker := re.search("(?m)^<{7}( |$)", text)):
        place = Place(text.count("\n", 0, marker.start()) + 1, 1)
        cure = "Keep one side of it, and remove the lines of <, = and >."
        report.fail("merge-conflict", "A merge conflict begins here.", cure, place)
    if _may_have_debris(text):
        tidy = [_without_debris(line) if _may_have_debris(line) else line for line in lines]
        if "\x1b" in text:
            _refuse_if_drawn_in_colours(lines, tidy, report)
        lines[:] = tidy
    return lines


def unwrap_level(lines: list[str]) -> tuple[Block, list[tuple[int, str]]]:
    """Return the level file inside a quotation or a code fence, and the lines outside it.

    If no header is found inside either, the whole text is returned. The `>` signs of a quotation
    are replaced by blanks in `lines`, so that column numbers stay true.
    """
    whole = Block(lines, range(1, len(lines) + 1))
    preamble = [line.lstrip("> `") for line in lines[:_LONGEST_PREAMBLE]]
    key = next((n for n, line in enumerate(preamble) if sets_a_known_key(line)), None)
    if key is None:
        return whole, []
    start, stop = 0, len(lines)
    if lines[key].lstrip().startswith(">"):
        quoted = [n for n, line in enumerate(lines) if line.lstrip().startswith(">")]
        if all(re.search(r"[a-z]{3} |^[> ]*+$", lines[n]) or n == key for n in quoted):
            return whole, []  # The quotation is only prose, as in "> Note: there is one way out."
        start, stop = quoted[0], quoted[-1] + 1
        for n in quoted:
            lines[n] = lines[n].lstrip("> ").rjust(len(lines[n]))
    fences = [(n, found[1]) for n in range(start, key + 1) if (found := re.match(FENCE, lines[n]))]
    if len(fences) % 2:
        opening, fence = fences[-1]
        start = min(opening + 1, key)
        stop = next((n for n in reversed(range(key, stop)) if lines[n].strip() == fence), stop)
        lines[key] = lines[key].lstrip("` ").rjust(len(lines[key]))
    outside = whole.numbered(stop=start + 1) + whole.numbered(start=stop + 1)
    return whole.part(range(start, stop)), [it for it in outside if not is_comment(it[1])]


def without_fence(maze: Block) -> Block:
    """Return the lines of a maze without the code fence round them, if there is one."""
    lines = maze.lines
    is_fenced = len(lines) > 2 and lines[0].lstrip()[:3] == "```" == lines[-1].strip()
    return maze.part(range(1, len(lines) - 1)).trimmed() if is_fenced else maze


def _refuse_if_drawn_in_colours(lines: list[str], tidy: list[str], report: Report) -> None:
    """Raise `LevelError` if only terminal colours tell the walls from the floor.

    The sign of that is that most coloured lines are one repeated symbol once the colours are gone.
    """
    pairs = zip(lines, tidy, strict=True)
    coloured = {line: bare for line, bare in pairs if "\x1b" in line and len(bare) > 4}
    plain = sum(len(set(bare)) == 1 for bare in coloured.values())
    if plain > 2 and 2 * plain > len(coloured):
        message = "The walls and the floor differ only in their terminal colours."
        report.fail("other-form", message, "Print the walls as #, or take a screenshot.")


def _may_have_debris(text: str) -> bool:
    """Return quickly whether `_without_debris` might change a text."""
    has_long_quote = ('"' in text and '"""' in text) or ("'" in text and "'''" in text)
    return has_long_quote or any(map(text.__contains__, "\x1b`" + ZERO_WIDTH))


def _without_debris(line: str) -> str:
    """Return a line without escape codes, invisible characters, triple quotes and glued fences.

    Header lines and comments are the author's own words, so they are left as they are.
    """
    if sets_a_known_key(line) or is_comment(line):
        return line
    return re.sub(f"{_ESCAPE_CODE}|[{ZERO_WIDTH}]|{_TRIPLE_QUOTE}|{_GLUED_FENCE}", "", line)
