"""A player's way through levels: the campaign, the modes and each attempt. No Textual here."""
