"""The `doors` rule: rule out doors until one is left, and reach that one in time.

No exit is chosen in advance. The compass and the milestones always keep the doors that take the
most walking, so a level is won by planning and never by luck. `solver.py` is the place to start.
The generator and the measures of difficulty are imported only when used, for a quicker start.
"""

from collections.abc import Iterator

from mazegame.core.compass import Compass
from mazegame.core.kinds import Kind
from mazegame.core.level import Level
from mazegame.rules.doors.solver import (
    MAX_DOORS,
    MAX_SPARES,
    MAX_TILES,
    MAX_TILES_WITH_SPARES,
    MIN_DOORS,
)
from mazegame.rules.doors.verdict import DoorsVerdict, judge_doors
from mazegame.rules.generation.recipe import Recipe
from mazegame.rules.generation.rng import Rng
from mazegame.rules.protocol import Difficulty, Flaw, Rule, Words


class DoorsRule(Rule[DoorsVerdict]):
    name = panel = "doors"
    has_doors = has_undo = True
    weakness_codes = ("compass-not-needed", "hasty-player-wins", "idle-terrain")
    own_options = ("doors", "deep", "terrain")
    words = Words(
        mode="doors",
        summary="Rule out doors until one is left. The puzzle is where to use the compass.",
        help="Rule out doors until one is left: that door opens. Step on a door to rule it out, or "
        "press the compass: it points one way, and rules out the doors that lie any other way. "
        "Here the compass plays against you, and keeps the doors that take the most walking.",
        opening="Rule out doors until one is left. Step on them, or press the compass.",
    )
    endless = {
        "easy": Recipe("", name, 17, 13, doors=4, compass=1),
        "normal": Recipe("", name, 23, 17, doors=6, compass=2),
        "hard": Recipe("", name, 27, 21, doors=8, compass=2),
        "expert": Recipe("", name, 27, 19, doors=8, compass=2, deep=True),
        "master": Recipe("", name, 19, 13, doors=7, compass=1, terrain=()),
    }

    def validate(self, level: Level) -> Iterator[Flaw]:
        grid, doors, spares = level.grid, level.doors, level.tiles_of(Kind.SPARE)
        for at in level.exits:
            cure = "Remove the exit: in a doors level, the last remaining door is the exit."
            yield Flaw("exit-with-doors", "A doors level has no exit.", cure, position=at)
        if len(spares) > MAX_SPARES:
            message = f"A level has at most {MAX_SPARES} spare presses (+), and this is one more."
            cure = "Remove this spare press, and raise the compass setting instead."
            yield Flaw("spare-count", message, cure, position=grid.position(spares[MAX_SPARES]))
        if not MIN_DOORS <= len(doors) <= MAX_DOORS:
            number = min(len(doors), MAX_DOORS + 1)
            which = "the only one" if number == 1 else f"number {number}"
            message = f"A doors level has {MIN_DOORS} to {MAX_DOORS} doors; this is {which}."
            cure = "Add a door, or make this one an exit (E)." if number == 1 else "Remove doors."
            yield Flaw("door-count", message, cure, position=doors[number - 1] if doors else None)
        elif (tiles := grid.rows * grid.cols) > MAX_TILES:
            message = f"A doors level has at most {MAX_TILES:,} tiles; this has {tiles:,}."
            yield Flaw("too-large", message, "Make the maze smaller.")
        elif spares and tiles > MAX_TILES_WITH_SPARES:
            message = (
                f"With a spare press, the limit is {MAX_TILES_WITH_SPARES:,} tiles, not {tiles:,}."
            )
            cure = "Make the maze smaller, or remove the spare presses and raise compass."
            yield Flaw("too-large", message, cure, position=grid.position(spares[0]))
        else:
            compass = Compass(grid, [level.start_tile])
            for at in doors:
                if not compass.reaches(grid.tile(at)):
                    message = "This door cannot be reached from the start."
                    yield Flaw(
                        "sealed-door", message, "Open a way to the door, or remove it.", "", at
                    )

    def judge(self, level: Level) -> DoorsVerdict:
        return judge_doors(level)

    def weaknesses(self, level: Level, verdict: DoorsVerdict) -> Iterator[Flaw]:
        from mazegame.rules.doors import difficulty

        return difficulty.weaknesses(level, verdict)

    def explain(self, level: Level, verdict: DoorsVerdict) -> Difficulty:
        from mazegame.rules.doors import difficulty

        return difficulty.explain(level, verdict)

    def check_recipe(self, recipe: Recipe) -> None:
        from mazegame.rules.doors import generator

        generator.check(recipe)

    def generate(self, recipe: Recipe, rng: Rng) -> Level:
        from mazegame.rules.doors import generator

        return generator.generate(recipe, rng)
