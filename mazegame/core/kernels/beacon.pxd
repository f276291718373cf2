# The C types for beacon.py.
import cython

ctypedef unsigned char byte

cdef int CLOSED, DARK, OURS, TURN
cdef bint COMPILED

@cython.locals(index=Py_ssize_t, first=int, stop=int, tile=int)
cpdef list uncover(byte[::1] known, const byte[::1] walls, int[::1] spans)

@cython.locals(offsets=int[4], queue=list, tile=int, count=int, offset=int, step=int)
cpdef list measure(bytearray known, int stride, list sources, int[::1] steps, int most)

@cython.locals(
    flags=byte[::1], queue=int[::1], by_lifeline=int[::1], deadline=int[::1], at_least=int[::1],
    by_sight=int[::1], offsets=int[4], room=int, head=int, rival_end=int, dark_taken=int, size=int,
    ring_end=int, rivals=int, to_win=int, slack=int, tile=int, ours=int, flag=int, offset=int,
)
cpdef tuple race(
    bytearray known, int stride, int here, int step, int cost, int limit, int[::1] by_start,
    shortcuts,
)
