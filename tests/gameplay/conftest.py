import pytest

from mazegame.gameplay.storage.progress import Progress


@pytest.fixture
def progress(home):
    progress = Progress(home)
    yield progress
    progress.store.close()
