"""Get the bytes of a file or a stream, tell what type of file they are, and decode text into lines.

Decoding also removes what an editor, a terminal or a chat has added, such as colour codes.
"""

import io
import os
import re
from typing import BinaryIO, TextIO

import webencodings

from mazegame.core.grid import MAX_TILES
from mazegame.core.text import shortened
from mazegame.formats.levelfile.code import code_named, code_to_text, is_code
from mazegame.formats.levelfile.header import is_comment, sets_a_known_key
from mazegame.formats.levelfile.symbols import ZERO_WIDTH
from mazegame.formats.problems import LevelError, Place, Report

MAX_BYTES = 128 * 2**20
_PIECE_BYTES = 2**20
"""A file is read this many bytes at a time."""
_FEWEST_PLAIN_LINES = 3
"""It takes this many coloured lines of one repeated symbol to show a maze drawn only in colours."""
_SHORTEST_COLOURED_ROW = 5
"""A coloured line of fewer characters than this is a prompt or a label, and not a row of a maze."""
_LONGEST_NAME = 500
"""A file's name is cut to this many characters in a message."""
_SNIFFED_BYTES = 4096
"""A picture is told from a text by this many bytes at its beginning."""

Source = str | os.PathLike[str] | BinaryIO | TextIO

_UTF16_BOMS = (b"\xff\xfe", b"\xfe\xff")
_SPACE = rb"(?:\s++|#[^\r\n]*+)++"
_NETPBM = rb"P[4-6]%b\d++%b\d++\s|P[1-3]%b(?![01]\s|[01]{5})\d++%b\d++%b[\d\s]++(?:#|$)" % (
    (_SPACE,) * 5
)
"""Matches the beginning of a PBM, PGM or PPM picture.

The text kinds, P1 to P3, must have digits after the size, because `P1` may also be a maze's title.
"""
_MARKUP = rb"(?is)[\xef\xbb\xbf \t\r\n]{0,63}+(?=<)"
_SAVE_AS_PNG = "Save the maze as a PNG, or as plain text."
_UNPACK = "Unpack the maze, or save a spreadsheet as CSV and a document as plain text."
_OTHER_FORMS = (
    (rb"\x93NUMPY", "a NumPy array file", "Save the array as CSV, with numpy.savetxt."),
    (rb"%PDF-", "a PDF", "Save the page as a PNG, or take a screenshot of the maze."),
    (rb"\{\\rtf", "rich text", "Save the maze as plain text."),
    (rb"PK\x03\x04|\xd0\xcf\x11\xe0", "an archive or an office document", _UNPACK),
    (rb"(?s)\x1f\x8b|BZh91|\xfd7zXZ|7z\xbc\xaf|Rar!|.{257}ustar", "an archive", "Unpack it."),
    (_MARKUP + rb".{0,4000}<svg", "an SVG drawing", _SAVE_AS_PNG),
    (_MARKUP + rb".*?(?:</|/>)", "XML or HTML", _SAVE_AS_PNG),
)
"""For each type of file that is refused: a pattern for its start, its name, and what to do."""
_ESCAPE_CODE = r"\x1b\[(?:[0-9;]{0,40}+[mKJ]|H)"
_TRIPLE_QUOTE = r"""^[\w .]{1,40}+= ?r?(?:"{3}|'{3})\\?|(?:"{3}|'{3})[\w.()]{0,40}+$"""
"""Matches the start or the end of a Python string of several lines."""
_GLUED_FENCE = r"^```(?=[^A-Za-z\s`])|(?<=[^\s`]) *+```$"
"""Matches a code fence that shares its line with a row of the maze."""


def read_bytes(source: Source, limit: int | None = None) -> bytes:
    """Return the contents of a file or stream, or raise `LevelError`.

    Reading stops as soon as `limit` is passed. It is a whole number of MiB, given in bytes, and
    is `MAX_BYTES` by default. A level code that is given in place of a path is returned as it is.
    """
    limit = limit or MAX_BYTES
    try:
        if not isinstance(source, str | os.PathLike):
            return _read_in_pieces(source, limit)
        if code := code_named(source):
            return code.encode(errors="replace")
        with open(source, "rb") as file:  # noqa: PTH123 (pathlib is slow to import)
            return _read_in_pieces(file, limit)
    except LevelError:
        raise
    except MemoryError:
        Report().fail("too-large", "The file does not fit in memory.", "Use a smaller file.")
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        cure = "Check the file's name and its permissions."
        if isinstance(error, UnicodeDecodeError):
            cure = 'Open the file in binary mode, "rb".'
        is_path = isinstance(source, str | os.PathLike)
        name = f" {shortened(str(source), _LONGEST_NAME)!r}" if is_path else ""
        Report().fail("unreadable", f"The file{name} cannot be read: {reason}.", cure)


def _read_in_pieces(file: BinaryIO | TextIO, limit: int) -> bytes:
    """Return a file's bytes, or raise `LevelError` if there are more than `limit`.

    One call of `read(limit)` would set that much memory aside, even for a small file.
    """
    with io.BytesIO() as data:
        while piece := file.read(_PIECE_BYTES):
            data.write(piece.encode(errors="replace") if isinstance(piece, str) else piece)
            if data.tell() > limit:
                message = f"The file is past the limit of {limit // 2**20} MiB."
                Report().fail("too-large", message, "Use a smaller file.")
        return data.getvalue()


def refuse_other_forms(data: bytes, report: Report) -> None:
    """Raise `LevelError` for a type of file that people try but that is not read, such as a PDF.

    The error names the type, and says what to save instead.
    """
    for pattern, name, cure in _OTHER_FORMS:
        if re.match(pattern, data):
            report.fail("other-form", f"This file is {name}, which cannot be read.", cure)


def is_binary(data: bytes) -> bool:
    """Return whether a file should be read as a picture, and not as text."""
    has_zero = b"\0" in data[:_SNIFFED_BYTES] and not data.startswith(_UTF16_BOMS)
    return has_zero or (data.startswith(b"P") and bool(re.match(_NETPBM, data[:_SNIFFED_BYTES])))


def read_lines(data: bytes, report: Report) -> list[str]:
    """Return the lines of a text file, or of the file that a level code stands for.

    The lines are also stored in the report. Raises `LevelError` if the data cannot be read as text.
    """
    try:
        text, _ = webencodings.decode(data, "utf-8", errors="strict")
    except UnicodeDecodeError as error:
        before = error.object[: error.start]
        place = Place(before.count(b"\n") + 1, len(before) - before.rfind(b"\n"))
        report.fail("encoding", "The file is not UTF-8 text.", "Save the file as UTF-8.", place)
    if is_code(text):
        text = code_to_text(text)
    # On a large file, looking for "\r" first is far quicker than a replacement that finds nothing.
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    text = text.replace("\xa0", " ")  # Text copied from a web page has no-break spaces.
    if len(text) > MAX_TILES and text.count("\n") > MAX_TILES:
        message = "The file has more lines than the limit of 20 million tiles."
        report.fail("too-large", message, "Use a smaller maze.")
    report.lines = lines = text.split("\n")
    if "<" in text and "\n>>>>>>>" in text and (marker := re.search("(?m)^<{7}( |$)", text)):
        place = Place(text.count("\n", 0, marker.start()) + 1, 1)
        cure = "Keep one side of the conflict, and remove the lines of <, = and >."
        report.fail("merge-conflict", "A merge conflict begins here.", cure, place)
    if _may_have_debris(text):
        tidy = [_without_debris(line) if _may_have_debris(line) else line for line in lines]
        if "\x1b" in text:
            _refuse_if_drawn_in_colours(lines, tidy, report)
        lines[:] = tidy
    return lines


def _refuse_if_drawn_in_colours(lines: list[str], tidy: list[str], report: Report) -> None:
    """Raise `LevelError` if only terminal colours tell the walls from the floor.

    The sign of that is that most coloured lines are one repeated symbol once the colours are gone.
    """
    coloured = {line: bare for line, bare in zip(lines, tidy, strict=True) if "\x1b" in line}
    rows = [bare for bare in coloured.values() if len(bare) >= _SHORTEST_COLOURED_ROW]
    plain = sum(len(set(row)) == 1 for row in rows)
    if plain >= _FEWEST_PLAIN_LINES and 2 * plain > len(rows):
        message = "The walls and the floor differ only in their terminal colours."
        report.fail("other-form", message, "Print the walls as #, or take a screenshot.")


def _may_have_debris(text: str) -> bool:
    """Return quickly whether a text may hold anything that `_without_debris` would remove."""
    has_long_quote = ('"' in text and '"""' in text) or ("'" in text and "'''" in text)
    return has_long_quote or any(map(text.__contains__, "\x1b`" + ZERO_WIDTH))


def _without_debris(line: str) -> str:
    """Return a line without escape codes, invisible characters, triple quotes and glued fences.

    Header lines and comments are the author's own words, so they are left as they are.
    """
    if sets_a_known_key(line) or is_comment(line):
        return line
    return re.sub(f"{_ESCAPE_CODE}|[{ZERO_WIDTH}]|{_TRIPLE_QUOTE}|{_GLUED_FENCE}", "", line)
