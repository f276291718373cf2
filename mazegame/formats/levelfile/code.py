"""Turn a level into a level code and back.

A level code is one word of letters and digits, so that it can be pasted into any chat app unharmed.

People keep codes, so version 1 must never change. A code is `MZG1`, then a body, then the CRC-32 of
both in eight hex digits. The body is a deflate stream in base64, with Z, + and / written as Za, Zb
and Zc. The stream holds:

    27x21 28S40E    the size; then each tile that is neither wall nor floor, after the number
                    of tiles that lie between it and the one before
    rule: fork      the header of a level file, and an empty line
    ...             a bit for each tile, 1 for wall, with zeros in front to fill a byte

The PNG pictures that we export carry their level's code, so that they can be read back exactly.
"""

import binascii
import os
import re
import zlib

from mazegame.core.level import Level
from mazegame.formats.levelfile.writing import grid_lines, header_lines
from mazegame.formats.problems import Report

_PREFIX, _VERSION = "MZG", "1"
_ESCAPES = (("Z", "Za"), ("+", "Zb"), ("/", "Zc"))
_COMMON_WORDS = (
    b"\nauthor: \nnote: \nhint: \nlight: all\n\n\ntitle: The \ntitle: Seed \nrule: beacon"
    b"\ncompass: \nrule: step\ncompass: \nrule: doors\ncompass: \nrule: fork\ncompass: \nsteps: "
)
"""The preset dictionary of the deflate stream. Changing it would break every existing code."""
_RAW_DEFLATE = -15
"""This value of zlib's `wbits` leaves out the stream's own header and checksum."""
_LONGEST_HEADER = 2**16
"""A level code holds at most this many bytes of header, such as the title and the note."""
_SIZE_BYTES, _BYTES_A_TILE = 24, 3
"""Unpacked, a level code has at most this many bytes for its size, and this many for each tile."""
_STAMP, _PNG_END_BYTES = b"tEXtmazegame\0", 12
_CODE_START = re.compile(rf"(?i)[^\w/]{{0,200}}+{_PREFIX}[0-9]")
"""Matches the beginning of a code, after any quotes, fence or blanks that a chat has added."""


def is_code(text: str) -> bool:
    """Return whether a text is meant as a level code, even if the code is damaged."""
    return bool(_CODE_START.match(text))


def code_named(name: str | os.PathLike[str]) -> str | None:
    """Return `name` if it is a level code given in place of a path, and else None.

    If a file of that name exists, the name means the file.
    """
    text = os.fsdecode(name)
    has_suffix = re.search(r"\.\w{1,4}$", text)
    return text if is_code(text) and not has_suffix and not os.path.lexists(text) else None


def to_code(level: Level) -> str:
    """Return the code of a level. Raises ValueError for a level that no code can hold."""
    header = "\n".join(header_lines(level)).encode()
    if len(header) > _LONGEST_HEADER:
        raise ValueError("a code holds at most 64 KiB of title, author and note")
    tiles = "".join(grid_lines(level))
    *pieces, _ = re.split("([^#.])", tiles)
    others = "".join(piece if n % 2 else str(len(piece)) for n, piece in enumerate(pieces))
    bits = int(tiles.encode().translate(bytes(b"01"[byte == ord("#")] for byte in range(256))), 2)
    packer = zlib.compressobj(9, wbits=_RAW_DEFLATE, zdict=_COMMON_WORDS)
    data = packer.compress(f"{level.grid.cols}x{level.grid.rows} {others}\n".encode() + header)
    data += packer.compress(b"\n\n" + bits.to_bytes(-(-len(tiles) // 8))) + packer.flush()
    body = binascii.b2a_base64(data).decode().rstrip("=\n")
    for symbol, escape in _ESCAPES:
        body = body.replace(symbol, escape)
    return _with_checksum(_PREFIX + _VERSION + body)


def _with_checksum(text: str) -> str:
    return f"{text}{zlib.crc32(text.encode()):08x}"


def code_to_text(text: str) -> str:
    """Return the text of the level file that a code stands for. Raises `LevelError`."""
    code = re.sub("[^A-Za-z0-9]+", "", text)
    if code != _with_checksum(code[:-8]):
        cure = "Copy the whole level code again, with nothing after it."
        Report().fail("bad-code", "The level code has been cut short or changed.", cure)
    if not code.startswith(_PREFIX + _VERSION):
        Report().fail("bad-code", "The level code is from a later release.", "Upgrade mazegame.")
    body = code[len(_PREFIX + _VERSION) : -8]
    for symbol, escape in reversed(_ESCAPES):
        body = body.replace(escape, symbol)
    try:
        return _decompressed_level(binascii.a2b_base64(body + "=="))
    except (binascii.Error, zlib.error, UnicodeError, IndexError):
        cure = "Make the code again with: mazegame convert FILE --to code"
        Report().fail("bad-code", "The level code does not hold a level.", cure)


def _decompressed_level(data: bytes) -> str:
    """Return the text of the level file in a level code's deflate stream.

    The size is read first, so that a small code cannot make us decompress more than a level can
    need.
    """
    unpacker = zlib.decompressobj(_RAW_DEFLATE, _COMMON_WORDS)
    beginning = unpacker.decompress(data, _SIZE_BYTES)
    size = re.match(rb"([1-9][0-9]*)x([1-9][0-9]*) ", beginning)
    if not size:
        raise zlib.error
    cols, rows = int(size[1]), int(size[2])
    Report().limit_tiles(rows, cols)
    most = _BYTES_A_TILE * (count := rows * cols)
    rest = unpacker.decompress(unpacker.unconsumed_tail, most + _LONGEST_HEADER)
    others, _, rest = (beginning[size.end() :] + rest).partition(b"\n")
    header, _, bits = rest.partition(b"\n\n")
    if not unpacker.eof or len(bits) != -(-count // 8):
        raise zlib.error
    digits = f"{int.from_bytes(bits):0{count}b}".encode()
    tiles, at = bytearray(digits.translate(bytes.maketrans(b"01", b".#"))), -1
    for other in re.finditer(rb"([0-9]{1,9})([^0-9])", others):
        at += int(other[1]) + 1
        tiles[at] = other[2][0]
    text = tiles.decode("ascii")
    grid = (text[first : first + cols] for first in range(0, count, cols))
    return "\n".join([header.decode(), "", *grid, ""])


def stamped(png: bytes, code: str) -> bytes:
    """Return a PNG with a new text chunk that holds a level code and a checksum of the picture."""
    picture, end = png[:-_PNG_END_BYTES], png[-_PNG_END_BYTES:]
    chunk = _stamp_for(picture) + code.encode()
    return picture + (len(chunk) - 4).to_bytes(4) + chunk + zlib.crc32(chunk).to_bytes(4) + end


def code_in_png(data: bytes) -> bytes | None:
    """Return the code that `stamped` put in a PNG, or None if the picture has changed since."""
    at = data.rfind(_STAMP) if data.startswith(b"\x89PNG") else -1
    if at < 0 or not data.startswith(stamp := _stamp_for(data[: at - 4]), at):
        return None
    return data[at + len(stamp) : at + 4 + int.from_bytes(data[at - 4 : at])]


def _stamp_for(picture: bytes) -> bytes:
    return b"%s%08x " % (_STAMP, zlib.crc32(picture))
