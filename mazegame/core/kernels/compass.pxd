# The C types for compass.py.
import cython

ctypedef unsigned char byte

cdef int FAR, OURS
cdef bytes LETTERS
cdef int _PRESS

cpdef bint reached(bytearray flags, int tile) except -1

cpdef int slope(bytearray flags, int tile, int step) except -2

@cython.locals(distance=int, ring=int, last_ring=int, index=Py_ssize_t, tile=int)
cpdef dict distances(bytearray flags, int[::1] order)

@cython.locals(offsets=int[4], direction=int, step=int)
cpdef int needle(bytearray flags, int stride, int tile) except -2

@cython.locals(offsets=int[4], route=bytearray, direction=int)
cpdef str follow(bytearray flags, int stride, int tile)

@cython.locals(offsets=int[4], actions=bytearray, behind=int, letter=byte, walls_beside=int, direction=int)
cpdef str with_presses(const byte[::1] walls, int stride, int tile, bytes route, bint every_step)

@cython.locals(offsets=int[4], least=int, behind=int, direction=int, offset=int, step=int, lost=int)
cpdef tuple wrong_turns(bytearray flags, int stride, int tile, int most)

@cython.locals(
    offsets=int[4], ring=list, further=list, lost=int, has_level_step=bint, ways=int, down=int, offset=int,
    rise=int,
)
cdef int _steps_lost(bytearray flags, int stride, int tile, int limit) except -1
