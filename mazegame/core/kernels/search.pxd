# The C types for search.py.
import cython

ctypedef unsigned char byte
# An unsigned index needs half of a bounds check: one below 0 wraps round to far too large.
ctypedef size_t whole

cdef int CLOSED, OURS, RING, THEIRS, TURN
cdef bint COMPILED
cdef bytes LETTERS
cdef int _ROOM, _BANDS_AHEAD

cpdef int mark_for(int direction) noexcept

@cython.locals(
    marks=cython.p_uchar, queue=int[::1], compiled=bint, room=whole, head=whole, stop=whole,
    their_stop=whole, size=whole, tile=whole, step=whole, offsets=whole[4], offset=whole, steps=int,
    ring_mark=cython.uint, mark=cython.uint, other=cython.uint, was=Py_ssize_t,
    all_ones_if_open=Py_ssize_t,
)
cdef tuple _spread(bytearray field, Py_ssize_t stride, sources, bint keep_order, bint two_sides)

@cython.locals(
    field=bytearray, marks=cython.p_uchar, queue=int[::1], stacks=int[::1], found=bint, offsets=int[4], tops=int[3],
    turns=int[4], top=int, left=int, bottom=int, right=int, order_room=int, stack_room=int,
    size=int, now=cython.uint, waiting=int, entry=int, tile=int, was=int, row=int, col=int,
    swap=int, turn=int, direction=int, step=int, rise=cython.uint, stack=cython.uint,
)
cpdef tuple home_in(walls, int stride, int start, goals, box)

@cython.locals(
    offsets=whole[4], marks=byte[::1], weighted=bint, branch_free=bint, paid=double[::1],
    room=whole, waiting=int[::1], offers=double[::1], band=int[::1], size=whole, far=list,
    best=double, goal=whole, least=double, index=whole, stop=double, horizon=double, taken=whole,
    kept=whole, tile=whole, cost=double, is_due=bint, so_far=double, offset=whole, step=whole,
    was=double,
)
cpdef tuple spread_costs(walls, int stride, int start, goals, const double[::1] costs, double width)

@cython.locals(offsets=int[4], route=bytearray, cost=double, direction=int)
cpdef str trace_costs(double[::1] paid, int stride, int tile, const double[::1] costs)

@cython.locals(count=int, tile=int)
cpdef int count_before(double[::1] paid, double most, int last) except -1

@cython.locals(offsets=int[4], route=bytearray, direction=int)
cpdef str trace_back(bytearray marks, int stride, int start, int tile)
