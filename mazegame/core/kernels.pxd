# C types for kernels.py.
import cython

ctypedef unsigned char byte
# An unsigned index needs half of a bounds check: one below 0 wraps round to far too large.
ctypedef size_t whole

cdef int _CLOSED, _THEIRS, _ROOM, _BANDS_AHEAD, _TURN, _RING, _PRESS, _DARK, _OURS, _FAR
cdef bint _COMPILED
cdef double _HAIR
cdef bytes _LETTERS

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

cpdef bint reached(bytearray marks, int tile) except -1

cpdef int slope(bytearray marks, int tile, int step) except -2

@cython.locals(distance=int, ring=int, last_ring=int, index=Py_ssize_t, tile=int)
cpdef dict distances(bytearray marks, int[::1] order)

@cython.locals(offsets=int[4], direction=int, step=int)
cpdef int needle(bytearray marks, int stride, int tile) except -2

@cython.locals(offsets=int[4], route=bytearray, direction=int)
cpdef str follow(bytearray marks, int stride, int tile)

@cython.locals(offsets=int[4], actions=bytearray, behind=int, letter=byte, shut=int, direction=int)
cpdef str with_presses(const byte[::1] walls, int stride, int tile, bytes route, bint every_step)

@cython.locals(offsets=int[4], least=int, behind=int, direction=int, offset=int, step=int, cost=int)
cpdef tuple wrong_turns(bytearray marks, int stride, int tile, int most)

@cython.locals(
    offsets=int[4], ring=list, further=list, cost=int, level=bint, ways=int, down=int, offset=int,
    rise=int,
)
cdef int _steps_lost(bytearray marks, int stride, int tile, int limit) except -1

@cython.locals(fraction=double)
cdef int _below(int limit, chance) except -1

@cython.locals(offsets=int[4], uncut=int[4], path=list, count=int, offset=int)
cpdef backtrack(byte[::1] walls, byte[::1] is_cell, int stride, int cell, chance)

@cython.locals(
    above=int[::1], last=int, other=int, index=int, gap=int, across=int, small=int, large=int,
)
cpdef join_sets(byte[::1] walls, int[::1] gaps, int stride, chance)

@cython.locals(offsets=int[4], edge=list, index=int, gap=int, offset=int)
cpdef branch_out(byte[::1] walls, byte[::1] is_cell, int stride, int cell, chance)

@cython.locals(offsets=int[4], way_out=byte[::1], index=int, cell=int, way=int, offset=int)
cpdef walk_to_tree(byte[::1] walls, byte[::1] is_cell, int stride, int[::1] cells, chance)

@cython.locals(boxes=list, along=int, place=int, cut=int, below=int, beside=int)
cpdef divide(byte[::1] walls, int stride, int corner, int rows, int cols, chance)

@cython.locals(cut=int)
cdef int _floor(double number) noexcept

@cython.locals(wall=int)
cdef int _run_end(const byte[::1] walls, int tile, int stop) except -1

@cython.locals(
    spans=int[::1], fans=double[::1], light=int, room=int, fan_room=int, west=int, east=int,
    size=int, down=int, top=int, depth=int, middle=int, reach=int, first=int, last=int, begin=int,
    end=int, leftmost=int, rightmost=int, col=int, left=int, crossed=int, low=double, high=double,
    near=double, far=double, enter_low=double, enter_high=double, leave_low=double,
    leave_high=double,
)
cpdef spans_in_sight(const byte[::1] walls, int stride, int eye, bytes reaches)

@cython.locals(index=Py_ssize_t, first=int, stop=int, tile=int)
cpdef paint(bytearray state, int[::1] spans, byte value)

@cython.locals(index=Py_ssize_t, first=int, stop=int, tile=int)
cpdef list uncover(byte[::1] known, const byte[::1] walls, int[::1] spans)

@cython.locals(offsets=int[4], queue=list, tile=int, count=int, offset=int, step=int)
cpdef list measure(bytearray known, int stride, list news, int[::1] steps, int most)

@cython.locals(
    marks=byte[::1], queue=int[::1], by_lifeline=int[::1], deadline=int[::1], at_least=int[::1],
    by_sight=int[::1], offsets=int[4], room=int, head=int, home=int, dark=int, size=int,
    ring_end=int, rivals=int, to_win=int, tile=int, ours=int, left=int, in_time=bint, in_dark=int, dark_first=bint, mark=int,
    offset=int,
)
cpdef tuple race(
    bytearray known, int stride, int here, int step, int cost, int limit, int[::1] by_start,
    shortcuts,
)
