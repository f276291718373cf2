import signal
import sys
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# A background job ignores Ctrl+C, and the programs that the tests start would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)

collect_ignore = ["terminal"] if sys.platform == "win32" else []  # Windows has no pty.


def pytest_sessionstart():
    """Stop if a kernel was edited after it was compiled, since the tests would run the old code."""
    for built in (Path(__file__).parents[1] / "mazegame/core/kernels").glob("*.*"):
        if built.suffix in (".so", ".pyd"):
            for source in built.parent.glob(built.name.split(".")[0] + ".p[xy]*"):
                if source.stat().st_mtime > built.stat().st_mtime:
                    pytest.exit(f"{source.name} is newer than its build. Run: pip install -e .", 1)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test has a folder, a progress store and a terminal type of its own."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MAZEGAME_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("TERM", "xterm-256color")
    monkeypatch.setenv("COLORTERM", "truecolor")
    for name in ("NO_COLOR", "COLUMNS", "LINES"):
        monkeypatch.delenv(name, raising=False)
    return tmp_path / "home"
