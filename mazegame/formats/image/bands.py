"""From the straight edges of a picture to the bands of its lattice.

A *cut* is a pixel row or column at which an edge lies. Two neighbouring bands that are alike have
no cut between them, so the bands are found by fitting a pattern of widths to the cuts.
"""

from collections.abc import Iterator
from itertools import cycle, pairwise, product
from statistics import fmean

Cuts = list[int]
Lattice = tuple[Cuts, Cuts]
"""Every border between bands: of the rows, then of the columns."""
Pattern = tuple[float, float]
"""The widths of a wall and of a corridor."""

_MOST_TRIED = 3


def widths(cuts: Cuts) -> list[int]:
    return [stop - first for first, stop in pairwise(cuts)]


def alternating_lattices(rows: Cuts, cols: Cuts) -> Iterator[Lattice]:
    """Lattices in which walls and corridors take turns, the likeliest first."""
    patterns = sorted(_patterns(rows) | _patterns(cols))
    row_fits, col_fits = ([(p, *_fit(cuts, p)) for p in patterns] for cuts in (rows, cols))
    fits = []
    for (down, row_error, all_rows), (across, col_error, all_cols) in product(row_fits, col_fits):
        count, error = len(all_rows) + len(all_cols), row_error + col_error
        # A pattern that has to invent most of its cuts would fit anything.
        if all_rows and all_cols and count <= 2 * (len(rows) + len(cols)):
            is_exact = down == across and not error
            fits.append((not is_exact, count, error, all_rows, all_cols))
    best = {(len(fit[3]), len(fit[4])): fit for fit in sorted(fits, reverse=True)}
    return (fit[3:] for fit in sorted(best.values())[:_MOST_TRIED])


def square_lattices(rows: Cuts, cols: Cuts) -> Iterator[Lattice]:
    """The lattice in which all tiles are one square, if there is one."""
    found = widths(rows) + widths(cols)
    side = _mean_near(found, min(found))

    def completed(cuts: Cuts) -> Cuts:
        result = cuts[:1]
        for first, stop in pairwise(cuts):
            count = round((stop - first) / side)
            result += [first + (stop - first) * n // count for n in range(1, count + 1)]
        return result

    if side >= 2 and all(abs(width / side - round(width / side)) <= 0.2 for width in found):
        yield completed(rows), completed(cols)


def _mean_near(found: list[int], typical: int) -> float:
    """Scaling leaves widths a pixel apart that stand for one fractional width."""
    return fmean(width for width in found if abs(width - typical) <= 1)


def _patterns(cuts: Cuts) -> set[Pattern]:
    """No one pair of widths is sure to be a wall and a corridor, so several are tried."""
    found = widths(cuts)
    sides = found, found[::-1]
    pairs = {(side[w], side[c]) for side in sides for w in (0, 2) for c in (1, 3) if c < len(side)}
    pairs = {(wall, corridor) for wall, corridor in pairs if corridor > 1}
    return pairs | {(_mean_near(found, wall), _mean_near(found, gap)) for wall, gap in pairs}


def _fit(cuts: Cuts, pattern: Pattern) -> tuple[float, Cuts]:
    """How far off the pattern is, and the cuts with the missing ones added; none if it fails."""
    result, total = cuts[:1], 0.0
    for first, stop in pairwise(cuts):
        width, reach = stop - first, [0.0]
        for size in cycle(pattern if len(result) % 2 else pattern[::-1]):
            if len(reach) > 1 and reach[-1] + size / 2 >= width:
                break
            reach.append(reach[-1] + size)
        is_outer = first == cuts[0] or stop == cuts[-1]  # Often drawn heavier, or cropped.
        error = abs(reach[-1] - width)
        if error > 1.3 + sum(pattern) / (5 if is_outer else 16):
            return 0, []
        total += error
        result += [first + round(part * width / reach[-1]) for part in reach[1:]]
    ends_in_wall = len(result) % 2 == 0
    return total, result if ends_in_wall and min(widths(result)) > 0 else []
