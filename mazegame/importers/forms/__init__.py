"""The forms of text. Each module has its own test and reader; the first that fits is used."""

from mazegame.importers.forms import cells, drawing, json_cells, lists, movingai, rows

FORMS = (
    movingai.FORM,
    json_cells.FORM,
    cells.PYAMAZE,
    cells.MMS,
    cells.HEX,
    lists.LIST,
    lists.MATRIX,
    drawing.BLANK_POSTS,
    rows.FORM,  # It takes any text.
)
