"""Writing a file so that a failure loses nothing."""

import errno
import os
import secrets
import shutil
from pathlib import Path


def write_atomically(path: Path, data: bytes) -> None:
    """Write the whole file or none of it, through any link. Raises OSError."""
    path = Path(os.path.realpath(path))
    if path.exists() and not (path.is_file() and os.access(path, os.W_OK)):
        raise OSError(errno.EACCES, "It is read-only, or not a file")
    scratch = path.with_name(f".mazegame-{secrets.token_hex(6)}.tmp")
    try:
        with scratch.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, scratch)
        scratch.replace(path)
    except OSError as error:
        error.filename = str(path)  # Not the scratch file, which the caller never heard of.
        raise
    finally:
        scratch.unlink(missing_ok=True)
