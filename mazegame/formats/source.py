"""Get the bytes of a file or a stream, and tell what type of file they are."""

import io
import os
import re
from typing import BinaryIO, TextIO

from mazegame.core.text import shortened
from mazegame.formats.levelfile.code import code_named
from mazegame.formats.problems import LevelError, Report

MAX_BYTES = 128 * 2**20
_PIECE_BYTES = 2**20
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
    (rb"\x93NUMPY", "a NumPy array file", "Save it as CSV, with numpy.savetxt."),
    (rb"%PDF-", "a PDF", "Save it as a PNG, or take a screenshot of the maze."),
    (rb"\{\\rtf", "rich text", "Save it as plain text."),
    (rb"PK\x03\x04|\xd0\xcf\x11\xe0", "an archive or an office document", _UNPACK),
    (rb"(?s)\x1f\x8b|BZh91|\xfd7zXZ|7z\xbc\xaf|Rar!|.{257}ustar", "an archive", "Unpack it."),
    (_MARKUP + rb".{0,4000}<svg", "an SVG drawing", _SAVE_AS_PNG),
    (_MARKUP + rb".*?(?:</|/>)", "XML or HTML", _SAVE_AS_PNG),
)
"""For each type of file that is refused: a pattern for how it begins, its name, and the cure."""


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
        Report().fail("too-large", "The file does not fit in memory.", "Use a smaller one.")
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        cure = "Check the name and its permissions."
        if isinstance(error, UnicodeDecodeError):
            cure = 'Open it in binary mode, "rb".'
        is_path = isinstance(source, str | os.PathLike)
        name = f" {shortened(str(source), _LONGEST_NAME)!r}" if is_path else ""
        Report().fail("unreadable", f"The file{name} cannot be read: {reason}.", cure)


def _read_in_pieces(file: BinaryIO | TextIO, limit: int) -> bytes:
    """Read up to the limit. Asking for all of it at once would set that much memory aside."""
    with io.BytesIO() as data:
        while piece := file.read(_PIECE_BYTES):
            data.write(piece.encode(errors="replace") if isinstance(piece, str) else piece)
            if data.tell() > limit:
                message = f"The file is past the limit of {limit // 2**20} MiB."
                Report().fail("too-large", message, "Use a smaller one.")
        return data.getvalue()


def refuse_other_forms(data: bytes, report: Report) -> None:
    """Raise `LevelError` for a type of file that people try but that is not read, such as a PDF.

    The error names the type, and says what to save instead.
    """
    for pattern, name, cure in _OTHER_FORMS:
        if re.match(pattern, data):
            report.fail("other-form", f"This is {name}, which cannot be read.", cure)


def is_binary(data: bytes) -> bool:
    """Return whether a file should be read as a picture, and not as text."""
    has_zero = b"\0" in data[:_SNIFFED_BYTES] and not data.startswith(_UTF16_BOMS)
    return has_zero or (data.startswith(b"P") and bool(re.match(_NETPBM, data[:_SNIFFED_BYTES])))
