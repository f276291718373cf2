# The C types for sight.py.
import cython

ctypedef unsigned char byte

cdef bint COMPILED
cdef double _HAIR

@cython.locals(cut=int)
cdef int _floor(double number) noexcept

@cython.locals(wall=int)
cdef int _next_wall(const byte[::1] walls, int tile, int stop) except -1

@cython.locals(
    spans=int[::1], fans=double[::1], light=int, room=int, fan_room=int, west=int, east=int,
    size=int, down=int, top=int, depth=int, middle=int, reach=int, first=int, last=int, begin=int,
    end=int, leftmost=int, rightmost=int, col=int, left=int, crossed=int, low=double, high=double,
    near=double, far=double, enter_low=double, enter_high=double, leave_low=double,
    leave_high=double, stop=int, is_within_reach=bint,
)
cpdef spans_in_sight(const byte[::1] walls, int stride, int eye, bytes reaches)

@cython.locals(index=Py_ssize_t, first=int, stop=int, tile=int)
cpdef paint(bytearray state, int[::1] spans, byte value)
