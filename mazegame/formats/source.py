"""From a path or stream to bytes, and what kind of file those are."""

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

Source = str | os.PathLike[str] | BinaryIO | TextIO

_UTF16_MARKS = (b"\xff\xfe", b"\xfe\xff")
# Where pixels are digits, they must follow the size: P1 may also be the title of a maze.
_GAP = rb"(?:\s++|#[^\r\n]*+)++"
_NETPBM = rb"P[4-6]%b\d++%b\d++\s|P[1-3]%b(?![01]\s|[01]{5})\d++%b\d++%b[\d\s]++(?:#|$)" % (
    (_GAP,) * 5
)
_OTHER_FORMS = (
    ((b"\x93NUMPY",), "a NumPy array file", "Save it as CSV, with numpy.savetxt."),
    ((b"%PDF-",), "a PDF", "Save it as a PNG, or take a screenshot of the maze."),
    ((b"{\\rtf",), "rich text", "Save it as plain text."),
    (
        (b"PK\3\4", b"\xd0\xcf\x11\xe0"),
        "an archive or an office document",
        "Unpack the maze, or save a spreadsheet as CSV and a document as plain text.",
    ),
    ((b"\x1f\x8b", b"BZh91", b"\xfd7zXZ", b"7z\xbc\xaf", b"Rar!"), "an archive", "Unpack it."),
)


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
    """Name the forms that people try and that are not read, and say what to save instead."""

    def refuse(name: str, cure: str) -> None:
        report.fail("other-form", f"This is {name}, which cannot be read.", cure)

    for beginnings, name, cure in _OTHER_FORMS:
        if data.startswith(beginnings):
            refuse(name, cure)
    if data[257:262] == b"ustar":
        refuse("an archive", "Unpack it.")
    start = data[:4096].lstrip(b"\xef\xbb\xbf \t\r\n").lower() if b"<" in data[:64] else b""
    if start.startswith(b"<") and (b"<svg" in start or b"</" in data or b"/>" in data):
        name = "an SVG drawing" if b"<svg" in start else "XML or HTML"
        refuse(name, "Save the maze as a PNG, or as plain text.")


def is_binary(data: bytes) -> bool:
    has_zero = b"\0" in data[:4096] and not data.startswith(_UTF16_MARKS)
    return has_zero or (data.startswith(b"P") and bool(re.match(_NETPBM, data[:4096])))
