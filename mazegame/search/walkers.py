"""Searches that move like someone inside the maze, and promise no shortest route."""

from array import array

from mazegame.core.grid import DIRECTIONS
from mazegame.core.interrupt import checkpoint
from mazegame.search.question import Answer, Question
from mazegame.search.shortest import breadth_first


def depth_first(question: Question) -> Answer:
    """Search depth first. If the route is over the caller's limit, search again breadth first."""
    answer = _textbook_depth_first(question)
    if answer.route is None or question.limit is None or len(answer.route) <= question.limit:
        return answer
    # To find a route within the limit depth first, the search would have to enter tiles again each
    # time it found a shorter way to them, which takes quadratic time.
    again = breadth_first(question)
    visited = array("i", answer.visited) + array("i", again.visited)
    return Answer(again.route, visited, second_search=len(answer.visited))


def _textbook_depth_first(question: Question) -> Answer:
    offsets, exits = question.grid.offsets, set(question.exits)
    tile, closed = question.start, bytearray(question.grid.walls)
    closed[tile] = True
    order = array("i", [tile])
    route: list[str] = []
    while tile not in exits:
        for direction, by in offsets.items():
            if not closed[tile + by]:
                tile += by
                closed[tile] = True
                order.append(tile)
                route.append(direction)
                break
        else:
            if not route:
                return Answer(None, order)
            checkpoint()
            tile -= offsets[route.pop()]
    return Answer("".join(route), order)


def follow_wall(question: Question) -> Answer:
    """Go north until a wall is in the way, then keep the right hand on it."""
    walls, exits = question.grid.walls, set(question.exits)
    offsets = list(question.grid.offsets.values())
    tile, heading, touching = question.start, 0, False
    order, stood = array("i", [tile]), bytearray(len(walls))
    stood[tile] = True
    route: list[str] = []
    first_touch = None
    while tile not in exits:
        if not touching and walls[tile + offsets[heading]]:
            touching, heading = True, (heading - 1) % 4
        if touching:
            turns = ((heading + turn) % 4 for turn in (1, 0, -1, 2))
            heading = next((way for way in turns if not walls[tile + offsets[way]]), -1)
            # Each step along a wall can follow only one other. So if the walk goes in a circle,
            # the first step that it repeats is the one where it first touched the wall.
            if heading < 0 or (tile, heading) == first_touch:
                return Answer(None, order, gave_up=True)
            first_touch = first_touch or (tile, heading)
        tile += offsets[heading]
        route.append(DIRECTIONS[heading])
        if not stood[tile]:
            stood[tile] = True
            order.append(tile)
    return Answer("".join(route), order)
