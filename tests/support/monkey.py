"""Random keys, clicks and resizes."""

from support.terminal import KEYS, mouse

_KEYS = [
    *KEYS.values(), *"wasdWASDhjkl", *"\r\r\r\t", *"umrvnbc?01234567eoyfptg#.@x",
    "\x1b[1;2A", "\x1b[1;2C", "\x1b[5~", "\x1b[6~", "\x7f", "\x13", "\x0f", "é", "字",
    "\x10", "\x0c", "\x1b[H", "\x1b[F", "\x1b[I", "\x1b[O", "i", "8", "ц", b"\xe9", "\x1b[57441;2u",
    "\x1b[200~[a\\ b\x1b[201~",
]  # fmt: skip
_ESCAPE = "\x1b[27u"  # The unambiguous form, so that it cannot join the key after it.
_SIZES = [(80, 24)] * 6 + [
    (1, 1),
    (5, 2),
    (29, 9),
    (30, 10),
    (54, 12),
    (59, 20),
    (60, 10),
    (200, 60),
]


def monkey(terminal, rng, events):
    """Returns how many events were sent, which is fewer if the program ended first."""
    size = 80, 24
    for sent in range(events):
        if terminal.process.poll() is not None:
            return sent
        roll = rng.random()
        if roll < 0.02:
            size = rng.choice(_SIZES)
            terminal.resize(*size)
        elif roll < 0.2:
            first, second = [(rng.randrange(size[0]), rng.randrange(size[1])) for _ in range(2)]
            second = rng.choice([first, second])
            gestures = [
                mouse(0, *first) + mouse(32, *second) + mouse(0, *second, release=True),
                mouse(35, *first),
                mouse(rng.choice([64, 65]), *first),
            ]
            terminal.send(rng.choice(gestures))
        else:
            terminal.send(_ESCAPE if roll < 0.22 else rng.choice(_KEYS))
        terminal.drain(rng.choice([0, 0, 0.002, 0.02]))
    return events


def ends_cleanly(terminal):
    """Stop the program, which may already be quitting by itself."""
    terminal.process.terminate()
    return terminal.exit_status() in (0, 143, -15) and terminal.restored
