"""How a row from an earlier release becomes a row of today's progress format."""

from mazegame.gameplay.storage.changes import Row

FORMAT = 3

_RENAMED_IN_2 = {"level": "key", "name": "key", "undone": "helped"}
_ADDED_IN_3: dict[str, Row] = {
    "dailies": {"over": True, "actions": "", "helped": False, "history": ""},
    "descents": {"stairs": "", "history": ""},
}


def upgraded(version: int, table: str, row: Row) -> Row:
    """Return a row of format `version` in today's format. A bad row stays bad, with no error."""
    if version < 2:
        row = {"saved": 0.0} | {_RENAMED_IN_2.get(name, name): cell for name, cell in row.items()}
        if table == "drafts":
            row |= {"key": ascii(row.get("path")), "ancestors": "[]"}
    if version < 3:
        row = _ADDED_IN_3.get(table, {}) | row
    return row
