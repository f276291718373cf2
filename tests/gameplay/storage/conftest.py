import pytest

from mazegame.gameplay.storage import store
from mazegame.gameplay.storage.progress import Progress


@pytest.fixture
def start(home, monkeypatch):
    """Starts a game's store, which retries quickly and is closed after the test."""
    monkeypatch.setattr(store, "_POLL_SECONDS", 0.02)
    started = []

    def start(folder=home):
        started.append(Progress(folder))
        return started[-1]

    yield start
    for progress in started:
        progress.store.close()
