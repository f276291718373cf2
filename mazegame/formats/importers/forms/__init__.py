"""The forms of text that a maze can be imported from.

Forms come in two sorts. Some show where they begin and end, as a list does with its brackets. Each
of these has a `find_...` function, which returns the maze's lines or None, and `importers/text.py`
tries them in turn. The others are plain rows, which `importers/find_rows.py` picks out of the text.
Each of these has an `is_...` function, and `text_grid.reader_for` tries them in turn. Both sorts
have a `read_...` function, which returns a `SymbolGrid`.
"""
