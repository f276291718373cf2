# The C types for search.py.
import cython

# An unsigned index needs half of a bounds check: one below 0 wraps round to far too large.
ctypedef size_t whole

cdef int CLOSED, OURS, RING, THEIRS, TURN
cdef bint COMPILED
cdef bytes LETTERS
cdef int _ROOM

@cython.locals(two_sides=bint, flags=bytearray)
cpdef int steps_between(walls, int stride, start, goals) except -2

@cython.locals(
    flags=cython.p_uchar, queue=int[::1], compiled=bint, room=whole, head=whole, stop=whole,
    their_stop=whole, size=whole, tile=whole, step=whole, offsets=whole[4], offset=whole, steps=int,
    ring_flags=cython.uint, new=cython.uint, other=cython.uint, was=Py_ssize_t,
    all_ones_if_open=Py_ssize_t,
)
cdef tuple _spread(bytearray field, Py_ssize_t stride, sources, bint keep_order, bint two_sides)

@cython.locals(
    field=bytearray, flags=cython.p_uchar, queue=int[::1], stacks=int[::1], found=bint, offsets=int[4], tops=int[3],
    turns=int[4], top=int, left=int, bottom=int, right=int, order_room=int, stack_room=int,
    size=int, now=cython.uint, waiting=int, entry=int, tile=int, was=int, row=int, col=int,
    swap=int, turn=int, direction=int, step=int, rise=cython.uint, stack=cython.uint,
)
cpdef tuple astar(walls, int stride, int start, goals)

@cython.locals(offsets=int[4], route=bytearray, direction=int)
cpdef str trace_back(bytearray flags, int stride, int start, int tile)
