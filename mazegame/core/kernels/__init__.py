"""The loops that touch every tile, with a module for each job.

Each module is plain Python. Where there is a C compiler, the install compiles it with Cython, using
the C types in the .pxd file beside it. After editing either file, run `pip install -e .` again.

Compiled code checks its array indexes, except where a comment says why it need not. A negative
index does not count from the end, and `//` and `%` round toward zero, as in C.

Directions are numbers here: 0 to 3 for north, east, south and west.
"""
