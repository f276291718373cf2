import os

import pytest

needs_posix = pytest.mark.skipif(os.name != "posix", reason="needs symbolic links, pipes or modes")
