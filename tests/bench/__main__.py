"""Every benchmark beside its peers, in one run: python tests/bench [PART ...] [OPTION ...]"""

import argparse
import os
import platform
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from bench import (
    beacon,
    commands,
    costs,
    doors,
    endurance,
    growth,
    limits,
    play,
    routes,
    screens,
    sharing,
)

import mazegame
from mazegame.gameplay.chapters import built_in

PARTS = {
    "routes": routes.five_routes,
    "arrays": routes.arrays,
    "small": routes.small,
    "lists": routes.lists,
    "python": routes.lists_in_python,
    "costs": costs.run,
    "limits": limits.run,
    "play": play.run,
    "doors": doors.run,
    "beacon": beacon.run,
    "commands": commands.run,
    "screens": screens.run,
    "sharing": sharing.run,
    "growth": growth.run,
}
ON_REQUEST = {"endurance": endurance.run}


def again_as_plain_python(scratch):
    """Run the same command on a copy of the package that lacks its compiled modules."""
    unbuilt = shutil.ignore_patterns("*.so", "*.pyd")
    shutil.copytree(Path(mazegame.__file__).parent, scratch / "mazegame", ignore=unbuilt)
    shutil.copytree(built_in(), scratch / "mazegame" / "levels", dirs_exist_ok=True)
    command = [sys.executable, *(word for word in sys.argv if word != "--plain")]
    return subprocess.call(command, env={**os.environ, "PYTHONPATH": str(scratch)})


def main():
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("parts", nargs="*", help=", ".join(PARTS | ON_REQUEST))
    parser.add_argument("--folder", type=Path, help="also time the mazes under this folder")
    parser.add_argument("--plain", action="store_true", help="as if there were no C compiler")
    arguments = parser.parse_args()
    folder = arguments.folder and arguments.folder.resolve()
    with tempfile.TemporaryDirectory() as scratch:
        if arguments.plain:
            sys.exit(again_as_plain_python(Path(scratch)))
        os.chdir(scratch)
        os.environ.update(MAZEGAME_HOME=scratch, TERM="xterm-256color", COLORTERM="truecolor")
        # Every program is timed as a user runs it, with its bytecode already cached.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        subprocess.run([sys.executable, "-m", "mazegame", "--version"], check=True)
        print(platform.python_version(), platform.system(), platform.machine())
        for part in arguments.parts or ([] if folder else PARTS):
            print(f"\n== {part}")
            (PARTS | ON_REQUEST)[part]()
        if folder:
            print(f"\n== {folder.name}")
            routes.folder(folder)


main()
