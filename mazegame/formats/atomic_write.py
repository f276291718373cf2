"""Write a file in such a way that a failure leaves the old file as it was."""

import errno
import os
import secrets
import shutil
from pathlib import Path


def write_atomically(path: Path, data: bytes) -> None:
    """Write all of the data or none of it, by way of a temporary file. Raises OSError.

    If the path is a symbolic link, the file that it points to is replaced and the link stays.
    """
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
        error.filename = str(path)  # Name the caller's file, and not the temporary one.
        raise
    finally:
        scratch.unlink(missing_ok=True)
