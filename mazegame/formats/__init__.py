"""Read mazes from files and from memory, and say what is wrong with them.

Start at `loading.py`, which takes a file through these stages:

    source.py     gets the bytes, tells text from a picture, and decodes text into tidy lines
    levelfile/    parses our own format strictly, and builds the `Level`
    importers/    guesses at every other form; nothing outside it guesses
    checking.py   solves the level, and adds the warnings

Each stage adds what it finds wrong to one `Report`, from `problems.py`.
"""
