"""Windows, as far as stand-ins can show it: there Textual draws on standard output."""

import os
from types import SimpleNamespace

import pytest

from mazegame.cli import screens

TERMINAL, FILE = SimpleNamespace(isatty=lambda: True), SimpleNamespace(isatty=lambda: False)


def on_windows(monkeypatch, stdout, stderr):
    system = SimpleNamespace(platform="win32", stdin=TERMINAL, stdout=stdout, stderr=stderr)
    done = SimpleNamespace(environ={}, O_RDWR=os.O_RDWR, isatty=lambda _: False, streams={})
    done.open, done.dup2 = lambda name, _: name, lambda name, to: done.streams.update({to: name})
    monkeypatch.setattr(screens, "sys", system)
    monkeypatch.setattr(screens, "os", done)
    return done


def test_a_redirected_standard_output_is_no_terminal(monkeypatch):
    on_windows(monkeypatch, FILE, TERMINAL)
    with pytest.raises(SystemExit):
        screens._claim_terminal()


def test_after_a_pipe_keys_come_from_the_console_and_colours_are_not_probed(monkeypatch):
    done = on_windows(monkeypatch, TERMINAL, FILE)
    screens._claim_terminal(after_pipe=True)
    assert (done.streams, done.environ) == ({0: "CONIN$"}, {"TEXTUAL_COLOR_SYSTEM": "truecolor"})
