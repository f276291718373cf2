# The C types for costs.py.
import cython

ctypedef unsigned char byte
# An unsigned index needs half of a bounds check: one below 0 wraps round to far too large.
ctypedef size_t whole

cdef int CLOSED, RING, THEIRS, TURN, _BUCKETS_PER_ITEM, _MOST_BUCKETS, _SPAN
cdef double inf, _COST_LIMIT
cdef bytes LETTERS

@cython.locals(
    new_walls=bytearray, faults=list, lowest=double, highest=double, cols=whole, row=whole,
    shift=whole, index=whole, cost=double,
)
cpdef tuple check_costs(
    const double[::1] costs, const byte[::1] walls, int stride, int most_faults, extremes
)

cdef bint _is_allowed(double cost) noexcept

@cython.locals(offsets=int[4], total=double, letter=byte, direction=int)
cpdef double route_cost(const double[::1] costs, int cols, int index, bytes route) except -1

@cython.locals(
    result=bytearray, flags=cython.p_uchar, top=int, left=int, bottom=int, right=int, offsets=int[4],
    cost_offsets=int[4], ways=int[4], size=cython.uint, room=whole, found=bint, has_costs=bint,
    taken=int[::1], offers=_PriorityQueue, offer=int, tile=int, estimate=double, row=int, col=int,
    directness=int[4], count=int, direction=int, was=int, way=int, step=int, cost=double,
    rise=double,
)
cpdef tuple cheapest_route(
    walls, int stride, int start, goals, const double[::1] costs, double least_step
)

@cython.final
cdef class _PriorityQueue:
    cdef whole size, popped, last_node, room
    cdef Py_ssize_t bucket, bucket_count
    cdef double last_key, first_key, buckets_per_unit
    cdef double[::1] keys
    cdef int[::1] items, links, roots

    cdef inline int push(self, double key, int item) except -1

    @cython.locals(bucket=Py_ssize_t, node=whole)
    cdef inline int pop(self) except -1

    @cython.locals(place=double, bucket=Py_ssize_t)
    cdef inline int _put_in_bucket(self, whole node, double key) except -1

    @cython.locals(link=whole)
    cdef inline int _merge(self, whole first, whole second) except -1

    @cython.locals(
        keys=double[::1], items=int[::1], kept=whole, total=double, node=whole, key=double,
        bucket=whole, span=double,
    )
    cdef int _refill(self) except -1

    cdef int _allocate(self, whole nodes) except -1
