"""Which lines of a text are most like the rows of a maze."""

from collections import defaultdict

from mazegame.importers.finding.rows import LETTERS, NUMBERS, SAMPLE, RowPattern, Shape
from mazegame.importers.finding.table_rows import TablePattern
from mazegame.levelfile.header import key_of
from mazegame.levelfile.symbols import KNOWN, Legend


def typical_row(lines: list[str], legend: Legend) -> tuple[RowPattern, int] | None:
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
