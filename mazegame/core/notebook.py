"""Lets a Jupyter notebook show a level, a game or a solution as a picture.

`core` may not import the drawing code, so api.py registers the function that draws with `svg_of`.
"""

from functools import singledispatch


@singledispatch
def svg_of(thing: object) -> str | None:
    return None


class Pictured:
    """A base class for objects that a notebook shows as a picture."""

    def _repr_svg_(self) -> str | None:
        return svg_of(self)
