"""The forms of text. Each module has its own test and reader."""
