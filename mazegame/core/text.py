"""Text for people: safe to show on a terminal, and with its plurals right."""

import re
import shlex

# Control characters, bidirectional overrides, line separators and undecodable file-name bytes.
_HARMFUL = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def harmless(text: object) -> str:
    """The text with nothing in it that a terminal would obey, character for character."""
    return _HARMFUL.sub("\ufffd", str(text).replace("\t", " "))


def shortened(text: str, width: int = 40) -> str:
    return harmless(text if len(text) <= width else text[: width - 3] + "...")


def quoted(word: str) -> str:
    """As one argument of a command. In double quotes where it can be, as cmd.exe has no others."""
    posix = shlex.quote(word)
    return posix if posix == word or re.search(r'["$`\\!]', word) else f'"{word}"'


def counted(count: int, noun: str) -> str:
    plural = noun + ("es" if noun.endswith("s") else "s")
    return f"{count:,} {noun if count == 1 else plural}"
