"""Writing a level as an SVG, a PNG or a PDF.

A level first becomes a `Drawing`, which is a list of simple shapes (`shapes.py`). `board.py` draws
the maze and any route on it. `picture.py` adds captions to make a picture for a screen, and
`paper.py` makes pages to print. Then `svg.py`, `png.py` or `pdf.py` turns the shapes into a file.
`files.py` is the entry point for a single level.
"""
