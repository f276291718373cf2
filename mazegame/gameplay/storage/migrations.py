"""How the rows of each released format become today's, in the file and in waiting files alike."""

from mazegame.gameplay.storage.tables import Row

FORMAT = 3

_RENAMED_IN_2 = {"level": "key", "name": "key", "undone": "helped"}
_ADDED_IN_3: dict[str, Row] = {
    "dailies": {"over": True, "actions": "", "helped": False, "history": ""},
    "descents": {"stairs": "", "history": ""},
}


def upgraded(version: int, table: str, row: Row) -> Row:
    """Never raises: a bad row stays bad."""
    if version < 2:
        row = {"saved": 0.0} | {_RENAMED_IN_2.get(name, name): cell for name, cell in row.items()}
        if table == "drafts":
            row |= {"key": ascii(row.get("path")), "ancestors": "[]"}
    if version < 3:
        row = _ADDED_IN_3.get(table, {}) | row
    return row
