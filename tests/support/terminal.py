"""A real program on a real pty, with its screen read by a terminal emulator."""

import fcntl
import os
import pty
import re
import select
import signal
import struct
import subprocess
import sys
import termios
import time
from contextlib import suppress
from pathlib import Path

import pyte
from support.stores import skip_cards

from mazegame.gameplay.storage.progress import Progress

MAZEGAME = [sys.executable, "-m", "mazegame"]
KEYS = {"N": "\x1b[A", "E": "\x1b[C", "S": "\x1b[B", "W": "\x1b[D", "C": " "}
LEAVE_ALTERNATE_SCREEN, SHOW_CURSOR = b"\x1b[?1049l", b"\x1b[?25h"
_open_terminals = {}


def keys(actions):
    return "".join(KEYS[action] for action in actions)


def mouse(button, x, y, *, release=False):
    return f"\x1b[<{button};{x + 1};{y + 1}{'m' if release else 'M'}"


class Terminal:
    def __init__(self, *arguments, command=MAZEGAME, size=(80, 24), env=None, stdin=None):
        """A player with no progress yet is taken to have seen every card."""
        home = Path({**os.environ, **(env or {})}["MAZEGAME_HOME"])
        if not home.exists():
            skip_cards(progress := Progress(home))
            progress.store.close()
        self.master, self._slave = pty.openpty()
        self.output = bytearray()
        _open_terminals[self.master] = self
        self._fed = 0
        self._screen = pyte.Screen(*size)
        self._stream = pyte.ByteStream(self._screen)
        self.resize(*size)
        modes = termios.tcgetattr(self._slave)
        modes[0] &= ~termios.IXON  # Or a Ctrl+S that arrives as the program ends stops its output.
        termios.tcsetattr(self._slave, termios.TCSANOW, modes)
        self.modes_before = termios.tcgetattr(self._slave)
        os.set_blocking(self.master, False)
        self.began = time.perf_counter()
        self.process = subprocess.Popen(
            [*command, *map(str, arguments)],
            stdin=stdin or self._slave,
            stdout=self._slave,
            stderr=self._slave,
            env={**os.environ, **(env or {})},
            start_new_session=True,
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        del _open_terminals[self.master]
        os.close(self.master)
        os.close(self._slave)

    @property
    def cells(self):
        self._stream.feed(bytes(self.output[self._fed :]))
        self._fed = len(self.output)
        rows = (self._screen.buffer[y] for y in range(self._screen.lines))
        return [[row[x] for x in range(self._screen.columns)] for row in rows]

    @property
    def text(self):
        return "\n".join("".join(cell.data for cell in row) for row in self.cells)

    @property
    def restored(self):
        """Whether the terminal is as the program found it."""
        tail = self.output[self.output.rfind(b"\x1b[?1049h") :]
        same_modes = termios.tcgetattr(self._slave) == self.modes_before
        return same_modes and LEAVE_ALTERNATE_SCREEN in tail and SHOW_CURSOR in tail

    @property
    def last_words(self):
        """What was printed after the app's screen closed, such as a traceback."""
        tail = self.output.rpartition(LEAVE_ALTERNATE_SCREEN)[2].decode(errors="replace")
        return re.sub(r"\x1b\[[\d;?]*[a-z]", "", tail)

    def resize(self, width, height):
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("4H", height, width, 0, 0))
        self._screen.resize(height, width)
        if hasattr(self, "process"):
            self.process.send_signal(signal.SIGWINCH)

    def send(self, text):
        data = text if isinstance(text, bytes) else text.encode()
        while data and self.process.poll() is None:
            with suppress(BlockingIOError):
                data = data[os.write(self.master, data) :]
            if data:
                self.read(0.01)

    def read(self, seconds):
        """Take what output comes within that time, and return whether any was this terminal's.

        It reads every open terminal, since a program whose output is left unread soon stalls.
        """
        ready = select.select(list(_open_terminals), [], [], seconds)[0]
        for master in ready:
            _open_terminals[master].output += os.read(master, 1 << 16)
        return self.master in ready

    def drain(self, seconds):
        """Read for that long."""
        end = time.perf_counter() + seconds
        while (left := end - time.perf_counter()) > 0:
            self.read(left)

    def until(self, condition):
        end = time.monotonic() + float(os.environ.get("PATIENCE", 30))
        while not condition():
            assert time.monotonic() < end, f"gave up waiting, with this on screen:\n{self.text}"
            self.read(0.02)

    def see(self, text):
        self.until(lambda: text in self.text)

    def started(self):
        """Wait for the first screen's footer, which is the last part of it to be drawn."""
        self.see("More")

    def exit_status(self):
        self.until(lambda: self.process.poll() is not None)
        while self.read(0):
            pass
        return self.process.returncode
