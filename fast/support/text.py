"""Text from files and file names, made safe to show."""

import re

# Control characters, invisible marks, changes of writing direction, and what UTF-8 cannot hold.
_UNSAFE = re.compile(
    r"[\x00-\x1f\x7f-\x9f\u061c\u200b\u200e\u200f\u2028-\u202e\u2060-\u206f"
    r"\ud800-\udfff\ufeff\ufffe\uffff]"
)


def escaped(characters: str) -> str:
    return characters.encode("unicode_escape").decode()


def printable(text: str) -> str:
    """`text` on one line, with a backslash escape for whatever could steer a terminal."""
    return _UNSAFE.sub(lambda match: escaped(match[0]), text)
