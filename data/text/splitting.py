"""Where sentences end in running text."""

import re

from ..errors import InputError

ADDRESS = (
    r"(?:(?:https?|ftp)://|www\.)[!#-'*-;=?-Z_a-z~]*[#%&*+\-/0-9=@-Z_a-z~]"
    r"|(?<![A-Za-z0-9._%+-])[A-Za-z0-9._%+-]{1,64}@[A-Za-z0-9-]+(?:\.[A-Za-z0-9-]+)+"
)
_CLOSERS = "”’」』）)】〕］\\]"
_ENDING = re.compile(
    # An address or a title may hold a final mark without ending anything.
    rf"{ADDRESS}|《[^《》]{{1,60}}》"
    rf"|(?P<end>(?:[。｡！？!?]+|(?<=[\u3400-\u9fff])[.．](?![.．A-Za-z0-9]))[{_CLOSERS}]*)"
)
_GOES_ON = re.compile("[，,、；;：:。]")


def split_sentences(text: str) -> list[str]:
    """Cut text at line ends and after sentence-final marks.

    >>> split_sentences("他说：“走吧。”然后走了。涨了3.5%。")
    ['他说：“走吧。”', '然后走了。', '涨了3.5%。']
    """
    if not isinstance(text, str):
        raise InputError(f"split_sentences takes one string; got {text!r:.40}.")
    pieces = []
    for line in text.splitlines():
        start = 0
        for match in _ENDING.finditer(line):
            if match.lastgroup != "end":
                continue
            end = match.end()
            if line.startswith('"', end) and line.count('"', start, end) % 2:
                end += 1
            if not _GOES_ON.match(line, end):
                pieces.append(line[start:end])
                start = end
        pieces.append(line[start:])
    return [stripped for piece in pieces if (stripped := piece.strip())]
