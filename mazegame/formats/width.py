"""How wide a text is on a terminal."""


def columns_of(text: str) -> int:
    """For text without control characters."""
    if text.isascii():
        return len(text)
    from rich.cells import cell_len  # Slow to import, and seldom needed.

    return cell_len(text)
