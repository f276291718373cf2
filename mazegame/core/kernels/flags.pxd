# The C types for flags.py.
import cython

@cython.locals(flags=bytearray, last_row=int, is_safe=bint, col=int, source=int, goal=int)
cpdef bytearray fresh_flags(walls, int stride, sources, goals)

@cython.locals(top=int, left=int, bottom=int, right=int, tile=int, row=int, col=int)
cpdef tuple box_around(tiles, int stride)
