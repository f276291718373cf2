"""Small helpers for text that is shown to people."""

import re
import shlex

# This matches control characters, line separators, characters that reverse the direction of text,
# and the stand-ins for bytes of a file name that could not be decoded.
_HARMFUL = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def sanitize(text: object) -> str:
    """Return the text with each character that could control a terminal replaced by a safe one."""
    return _HARMFUL.sub("\ufffd", str(text).replace("\t", " "))


def shortened(text: str, width: int = 40) -> str:
    """Return the text made safe for a terminal, and cut to `width` characters with "..."."""
    return sanitize(text if len(text) <= width else text[: width - 3] + "...")


def quoted(word: str) -> str:
    """Return `word` quoted for a shell if it needs it. Double quotes are preferred, for cmd.exe."""
    posix = shlex.quote(word)
    return posix if posix == word or re.search(r'["$`\\!]', word) else f'"{word}"'


def counted(count: int, noun: str) -> str:
    """Return a number with its noun, such as "1 step" or "2 presses"."""
    plural = noun + ("es" if noun.endswith("s") else "s")
    return f"{count:,} {noun if count == 1 else plural}"
