# C types for kernels.py.
import cython

ctypedef unsigned char byte

cdef int _CLOSED, _GOAL, _TURN, _RING, _PRESS, _DARK, _OURS, _FAR
cdef double _HAIR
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

@cython.locals(
    offsets=cython.int[4], least=cython.int, behind=cython.int, direction=cython.int,
    offset=cython.int, step=cython.int, cost=cython.int,
)
cpdef tuple wrong_turns(bytearray marks, int stride, int tile, int most)

@cython.locals(
    offsets=cython.int[4], ring=list, further=list, cost=cython.int, level=cython.bint,
    ways=cython.int, down=cython.int, offset=cython.int, rise=cython.int,
)
cdef int _steps_lost(bytearray marks, int stride, int tile, int limit) except -1

@cython.locals(whole=cython.int)
cdef int _floor(double number) noexcept

cdef int _run_end(const byte[::1] walls, int tile, int stop) except -1

@cython.locals(
    spans=cython.int[::1], fans=cython.double[::1], light=cython.int, room=cython.int,
    fan_room=cython.int, west=cython.int, east=cython.int, size=cython.int, down=cython.int,
    top=cython.int, depth=cython.int, middle=cython.int, reach=cython.int,
    first=cython.int, last=cython.int, begin=cython.int, end=cython.int,
    leftmost=cython.int, rightmost=cython.int,
    col=cython.int, left=cython.int, crossed=cython.int, low=cython.double, high=cython.double,
    near=cython.double, far=cython.double, enter_low=cython.double, enter_high=cython.double,
    leave_low=cython.double, leave_high=cython.double,
)
cpdef spans_in_sight(const byte[::1] walls, int stride, int eye, bytes reaches)

@cython.locals(index=cython.Py_ssize_t, first=cython.int, stop=cython.int, tile=cython.int)
cpdef paint(bytearray state, int[::1] spans, byte value)

@cython.locals(index=cython.Py_ssize_t, tile=cython.int)
cpdef list uncover(byte[::1] known, const byte[::1] walls, int[::1] spans, int[::1] by_start)

@cython.locals(
    queue=cython.int[::1], offsets=cython.int[4], room=cython.int, head=cython.int,
    size=cython.int, least=cython.int, tile=cython.int, cost=cython.int, offset=cython.int,
    step=cython.int,
)
cpdef int measure(
    byte[::1] known, int stride, list news, int[::1] by_start, int[::1] to_goal
) except -1

@cython.locals(
    marks=byte[::1], queue=cython.int[::1], offsets=cython.int[4], room=cython.int,
    head=cython.int, home=cython.int, dark=cython.int, size=cython.int, ring_end=cython.int,
    rivals=cython.int, tile=cython.int, ours=cython.int, mark=cython.int, offset=cython.int,
)
cpdef tuple race(
    bytearray known, int stride, int here, int step, int cost, int limit, int[::1] by_start,
    int[::1] to_goal,
)

@cython.locals(
    offsets=cython.int[4], way_out=byte[::1], first=cython.int, cell=cython.int,
    fraction=cython.double, way=cython.int, offset=cython.int,
)
cpdef walk_to_tree(byte[::1] walls, byte[::1] is_cell, int stride, list cells, chance)
