"""Finding the rows of a maze among the other lines of a text.

The lines that most resemble each other give the pattern of a row. The maze then grows both ways
from one of them. A doubtful line is kept, so that a row with a slip in it becomes an error and is
never passed over.
"""

from collections import defaultdict
from collections.abc import Iterable
from itertools import islice
from typing import NoReturn

from mazegame.importers.cell_rows import counts_up
from mazegame.importers.dialects import KNOWN
from mazegame.importers.locating.rows import (
    LETTERS,
    NUMBERS,
    SAMPLE,
    Neighbours,
    RowPattern,
    Shape,
    TablePattern,
)
from mazegame.levelfile.block import Block
from mazegame.levelfile.header import key_of
from mazegame.levelfile.problems import Report
from mazegame.levelfile.symbols import Legend

_REACH = 60
"""A maze that goes on for this many lines at both ends of a file is taken to fill its middle."""


def find_rows(block: Block, legend: Legend, report: Report) -> range:
    lines = block.lines
    if _is_all_maze(lines):
        return range(len(lines))
    pattern, seed = _typical_row(lines, legend) or report.fail_empty()
    first = last = seed
    if len(lines) > 4 * _REACH and all(map(pattern.is_sure, (lines[_REACH], lines[-_REACH]))):
        first, last = _REACH, len(lines) - _REACH
    # In a double-spaced file, one empty line parts nothing.
    beside = "".join(lines[max(seed - 1, 0) : seed] + lines[seed + 1 : seed + 2])
    spacing = 1 if beside.strip() else 2
    first = _edge(lines, pattern, first, -1, spacing)
    last = _edge(lines, pattern, last, 1, spacing)
    for outside in (range(first), range(last + 1, len(lines))):
        if (other := _other_maze(lines, outside, pattern)) is not None:
            refuse_two_mazes(block, first, other, report)
    return range(first, last + 1)


def refuse_two_mazes(block: Block, one: int, other: int, report: Report) -> NoReturn:
    one, other = sorted((one, other))
    message = (
        f"A maze begins on line {block.numbers[one]}, "
        f"and another, or more of it, on line {block.numbers[other]}."
    )
    cure = "Keep one maze, with no other lines among its rows."
    report.fail("two-mazes", message, cure, block.place(other, 0))


def _is_all_maze(lines: list[str]) -> bool:
    """The quick way: even lines, and nothing in the outer ones that the inner ones lack."""
    if len(lines) < 3 or len(set(map(len, lines))) > 1:
        return False
    inner = "".join(line[:400] for line in lines[(len(lines) - 3) // 2 :][1:3][: len(lines) - 2])
    return set(lines[0][:400] + lines[-1][:400]) <= {*inner, *"SE#"}


def _edge(lines: list[str], pattern: RowPattern, edge: int, step: int, spacing: int) -> int:
    """The last row of the maze in one direction."""
    blanks, filled = 0, edge
    for at in range(edge + step, len(lines) if step > 0 else -1, step):
        if not lines[at].strip():
            blanks += 1
            continue
        beyond = at + step * spacing
        neighbours = Neighbours(
            apart=blanks >= spacing,
            below=step > 0,
            inner=lines[filled],
            outer=lines[beyond] if 0 <= beyond < len(lines) else "",
        )
        if not pattern.is_row(lines[at], neighbours):
            return filled  # A table's empty rows beside its title go with the title.
        edge, blanks = at, 0
        filled = edge if lines[edge].strip(' ,;"') else filled
    return edge


def _other_maze(lines: list[str], outside: Iterable[int], pattern: RowPattern) -> int | None:
    """Where there are rows that would be lost: two together, or one that is just like ours."""
    run: list[int] = []
    for at in islice((at for at in outside if lines[at].strip()), 100 * _REACH):
        is_row = pattern.resembles(lines[at]) and not counts_up(lines[at].split(None, 9)[:9], 4)
        run = [*run[-2:], at] if is_row else []
        varied = [n for n in run if not pattern.is_uniform(lines[n])]
        if varied and (len(run) > 2 or pattern.is_sure(lines[varied[-1]])):
            return run[0]
    return None


def _typical_row(lines: list[str], legend: Legend) -> tuple[RowPattern, int] | None:
    """The pattern of the shape of line that holds most tiles, and the index of one such line."""
    known, count = KNOWN | legend.keys(), len(lines)
    firsts = (0, max(count - SAMPLE, 0) // 2, max(count - SAMPLE, 0))
    sample = sorted({n for first in firsts for n in range(first, min(first + SAMPLE, count))})
    weights: dict[Shape, dict[int, float]] = defaultdict(dict)
    for n in sample:
        if (text := lines[n].strip()[:SAMPLE]).strip(",; ") or (text and text[0] in legend):
            weights[_shape(lines[n], legend)][n] = len(text) * _likeness(text, known)
    if not weights:
        return None
    shape = max(weights, key=lambda shape: sum(weights[shape].values()))
    best = max(weights[shape].values())
    peers = [n for n, weight in weights[shape].items() if weight * 10 > best]
    seed = peers[len(peers) // 2]
    if not shape[0] and _is_prose(lines[seed][:SAMPLE], known) and " " in lines[seed].strip():
        return None
    kind = TablePattern if shape[0] else RowPattern
    return kind(shape, [lines[n] for n in peers[:: len(peers) // 24 + 1]], legend), seed


def _shape(line: str, legend: Legend) -> Shape:
    text = line.strip()
    is_string = text[0] in "\"'" and text.count(text[0]) == 2 and text.rstrip(",;")[-1] == text[0]
    is_listing = "\t" in text and text.count("\t") == 1 and len(text.partition("\t")[2]) > 3
    for separator in "" if is_string or is_listing else ";,\t":
        if separator in text and separator not in legend:
            return separator, line.count(separator) + 1
    start = text[:SAMPLE]
    if " " in start and 3 * (start.count("0") + start.count("1")) > len(start) - start.count(" "):
        return " ", len(text.split())
    return "", len(line.rstrip())


def _is_prose(text: str, known: frozenset[str]) -> bool:
    words = [set(word) for word in LETTERS.findall(text.upper()) if word not in ("TRUE", "FALSE")]
    return any(len(word) > 2 and not word <= known for word in words) or (
        len(set().union(*words)) > 5 or bool(":" not in known and key_of(text))
    )


def _likeness(text: str, known: frozenset[str]) -> float:
    """How far a line's length counts as evidence of a maze."""
    if _is_prose(text, known):
        return 1e-6
    if len(set(text) - {" "}) == 1 and "  " not in text:
        return 0.04  # It may as well be a banner.
    if NUMBERS.fullmatch(text) and not set(text).isdisjoint("456789("):
        return 0.2  # Sizes or coordinates.
    return 1
