"""Finding the way through the menu."""


async def choose(player, *labels):
    """From the main menu, choose each of these items in turn. "a/b" stands for two labels."""
    if labels[0] in ("Open a file", "Editor", "Settings"):
        labels = "Files & settings", *labels
    await player.press("left", "left")
    for label in [*labels[0].split("/"), *labels[1:]]:
        await player.press("home")
        for _ in range(50):
            if f"›{label}" in player.text:
                break
            await player.press("down")
        await player.press("enter")
