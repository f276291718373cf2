"""Every benchmark beside its peers, in one run: python tests/bench [PART ...] [--folder MAZES]"""

import argparse
import os
import platform
import subprocess
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from bench import beacon, commands, doors, endurance, growth, routes, screens, sharing

PARTS = {
    "arrays": routes.arrays,
    "lists": routes.lists,
    "doors": doors.run,
    "beacon": beacon.run,
    "commands": commands.run,
    "screens": screens.run,
    "sharing": sharing.run,
    "growth": growth.run,
}
ON_REQUEST = {"endurance": endurance.run}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=", ".join(PARTS | ON_REQUEST))
    parser.add_argument("--folder", type=Path, help="also time the mazes under this folder")
    arguments = parser.parse_args()
    folder = arguments.folder and arguments.folder.resolve()
    with tempfile.TemporaryDirectory() as scratch:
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
