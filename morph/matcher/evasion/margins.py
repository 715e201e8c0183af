"""How much context a window needs if words may be disguised."""

_SOLID = (
    r"(?<![^\n\r])[^\S\n\r]{0,40}\S"  # a line's start
    r"|(?<!\S)\S{0,40}?(?:([а-я])(?!\1)[а-я]|([^\W_])(?!\2)([^\W_])(?!\2|\3)[^\W_])"
)


def solid_starts(text: str) -> list[int]:
    """Where lines start, and runs without spaces that have two different Russian letters in a row
    or three of any kind. No disguise, however stretched, has more of these than its word has
    letters, so windows whose margins count them never cut one."""
    import re

    return [match.start() for match in re.finditer(_SOLID, text, re.IGNORECASE)]
