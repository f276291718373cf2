"""Finding the way through the menu."""


async def choose(player, section, item=""):
    """Move to a section, or a `group/section`, and to one of its items by keys, and choose it."""
    if section in ("Open a file", "Editor", "Settings"):
        section = f"Files & settings/{section}"
    await player.press("left", "left")
    for depth, label in enumerate([*section.split("/"), item]):
        if depth:
            await player.press("right")
        for _ in range(50):
            if f"›{label}" in player.text:
                break
            await player.press("down")
    await player.press("enter")
