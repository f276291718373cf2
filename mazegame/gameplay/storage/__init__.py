"""The player's progress, kept in a SQLite file that several windows may share.

`progress.py` is what the rest of the game calls. A change goes into `memory.py` at once, and the
thread in `store.py` then writes it to `database.py`. If that fails, the change waits on the disk
in `waiting.py`. `changes.py` decides which of two records for the same thing is kept.
"""
