import pytest

from mazegame.storage.progress import Progress


@pytest.fixture
def progress(home):
    progress = Progress(home)
    yield progress
    progress.store.close()
