"""Text that is safe to show, and columns that line up."""

import re
from collections.abc import Collection, Iterable, Sequence

from rich.cells import cell_len

# Control characters, line and paragraph separators, and the code points that XML forbids.
_UNPRINTABLE = re.compile("[\0-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    r"""The text on one line, with nothing in it that a terminal would obey. Its length is kept.

    >>> printable("茶\t水\x1b")
    '茶 水�'
    """
    return _UNPRINTABLE.sub(lambda match: " " if match[0].isspace() else "\ufffd", text)


def align(rows: Iterable[Sequence[str]], right: Collection[int] = ()) -> list[tuple[str, ...]]:
    """The rows, with each column padded to one width. The columns in `right` are flush right.

    >>> align([("茶", "1"), ("tea", "10")], right=[1])
    [('茶 ', ' 1'), ('tea', '10')]
    """
    columns = []
    for number, cells in enumerate(zip(*rows, strict=True)):
        width = max(map(cell_len, cells))
        gaps = [(cell, " " * (width - cell_len(cell))) for cell in cells]
        columns.append([gap + cell if number in right else cell + gap for cell, gap in gaps])
    return list(zip(*columns, strict=True))
