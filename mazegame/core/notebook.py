"""How a notebook shows a thing. The library registers the pictures, since nothing here draws."""

from functools import singledispatch


@singledispatch
def svg_of(thing: object) -> str | None:
    return None


class Pictured:
    def _repr_svg_(self) -> str | None:
        return svg_of(self)
