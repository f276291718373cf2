"""Progress stores for tests, and the things that happen to their files."""

import sqlite3
import time
from contextlib import closing, contextmanager

from support.mazes import FIRST_LIGHT, FIRST_LIGHT_PROOF, level_of

from mazegame import replay
from mazegame.core.kinds import TERRAIN
from mazegame.gameplay.storage.progress import Progress, key_of
from mazegame.rules import RULES

LEVEL = level_of(FIRST_LIGHT)
KEY = key_of(LEVEL)
DETOUR = "SNEESSEENNEE"


def win(progress, actions=FIRST_LIGHT_PROOF, key=KEY):
    """Whether the result reached the disk."""
    return progress.finish(key, replay(LEVEL, actions)).result(10)


def pause(progress, actions, key=KEY):
    return progress.save_game(key, "", replay(LEVEL, actions)).result(10)


def reopened(home):
    """What the next start finds."""
    progress = Progress(home)
    progress.store.close()
    return progress


def sql(home, statement, *values):
    with closing(sqlite3.connect(home / "progress.sqlite3")) as database, database:
        return database.execute(statement, values).fetchall()


@contextmanager
def locked(home, how="EXCLUSIVE"):
    with closing(sqlite3.connect(home / "progress.sqlite3", isolation_level=None)) as database:
        database.execute(f"BEGIN {how}")
        yield


def files(home):
    """The names in the folder, but for the backup and any file that is being written."""
    names = (path.name for path in home.iterdir())
    return sorted(name for name in names if not name.startswith((".", "progress-backup")))


def damage(home, spoil):
    path = home / "progress.sqlite3"
    path.write_bytes(damaged := spoil(path.read_bytes()))
    return damaged


def eventually(condition):
    deadline = time.monotonic() + 10
    while not condition():
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.005)


def skip_cards(progress):
    """Make a player who has seen every card, so that none lies over the board."""
    progress.set("cards", [*RULES, *(kind.word for kind in TERRAIN)])
