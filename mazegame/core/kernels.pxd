# C types for kernels.py.
import cython

ctypedef unsigned char byte

cdef int _CLOSED, _GOAL, _TURN, _RING, _PRESS
cdef bytes _LETTERS

cpdef int mark_for(int direction) noexcept

@cython.locals(
    marks=byte[::1], queue=cython.int[::1], found=cython.bint, room=cython.Py_ssize_t,
    head=cython.Py_ssize_t, size=cython.Py_ssize_t, tile=cython.Py_ssize_t,
    step=cython.Py_ssize_t, offsets=cython.int[4], offset=cython.int, mark=cython.int, was=cython.int,
)
cpdef tuple flood(walls, Py_ssize_t stride, sources, goals)

@cython.locals(
    marks=byte[::1], queue=cython.int[::1], stacks=cython.int[::1], found=cython.bint,
    offsets=cython.int[4], tops=cython.int[3], turns=cython.int[4],
    top=cython.int, left=cython.int, bottom=cython.int, right=cython.int,
    order_room=cython.int, stack_room=cython.int, size=cython.int, now=cython.uint,
    waiting=cython.int, entry=cython.int, tile=cython.int, was=cython.int, row=cython.int,
    col=cython.int, swap=cython.int, turn=cython.int, direction=cython.int, step=cython.int,
    rise=cython.uint, stack=cython.uint,
)
cpdef tuple home_in(walls, int stride, int start, goals, box)

@cython.locals(offsets=cython.int[4], route=bytearray, direction=cython.int)
cpdef str trace_back(bytearray marks, int stride, int start, int tile)

cpdef bint reached(bytearray marks, int tile) except -1

cpdef int slope(bytearray marks, int tile, int step) except -2

@cython.locals(offsets=cython.int[4], direction=cython.int, step=cython.int)
cpdef int needle(bytearray marks, int stride, int tile) except -2

@cython.locals(offsets=cython.int[4], route=bytearray, direction=cython.int)
cpdef str follow(bytearray marks, int stride, int tile)

@cython.locals(
    offsets=cython.int[4], actions=bytearray, behind=cython.int, letter=byte, shut=cython.int,
    direction=cython.int,
)
cpdef str with_presses(const byte[::1] walls, int stride, int tile, bytes route, bint every_step)
