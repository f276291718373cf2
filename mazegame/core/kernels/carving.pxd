# The C types for carving.py.
import cython

ctypedef unsigned char byte

@cython.locals(fraction=double)
cdef int _random_below(int limit, chance) except -1

@cython.locals(offsets=int[4], choices=int[4], path=list, count=int, offset=int)
cpdef backtrack(byte[::1] walls, byte[::1] is_cell, int stride, int cell, chance)

@cython.locals(
    parent=int[::1], last=int, other=int, index=int, gap=int, across=int, small=int, large=int,
)
cpdef kruskal(byte[::1] walls, int[::1] gaps, int stride, chance)

@cython.locals(offsets=int[4], edge=list, index=int, gap=int, offset=int)
cpdef prim(byte[::1] walls, byte[::1] is_cell, int stride, int cell, chance)

@cython.locals(offsets=int[4], last_direction=byte[::1], index=int, cell=int, way=int, offset=int)
cpdef wilson(byte[::1] walls, byte[::1] is_cell, int stride, int[::1] cells, chance)

@cython.locals(boxes=list, along=int, place=int, cut=int, below=int, beside=int)
cpdef divide(byte[::1] walls, int stride, int corner, int rows, int cols, chance)
