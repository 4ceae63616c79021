"""Plain text: sentence ends, and streaming readers."""

import re
from collections.abc import Iterator

from ..errors import InputError, check_option
from ..files import StrPath, iter_lines, line_error
from ..types.samples import check_length
from ..types.sentence import Sentence, unchecked

TEXT_FORMATS = ("text", "lines", "words")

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


def split_line(line: str, format: str) -> list[Sentence]:
    """The sentences of one line in one of `TEXT_FORMATS`."""
    if format == "text":
        return [check_length(unchecked(text=text)) for text in split_sentences(line)]
    if not (line := line.strip()):
        return []
    return [check_length(Sentence(line, line.split() if format == "words" else None))]


def iter_text(
    path: StrPath, format: str = "text", *, encoding: str = "utf-8"
) -> Iterator[tuple[int, Sentence]]:
    """Yield a text file's sentences, each with its line number.

    In "text", a line end or a final mark ends a sentence. "lines" has one sentence a line, and
    "words" one a line with white space between its words.
    """
    check_option("format", format, TEXT_FORMATS)
    for number, line in iter_lines(path, encoding):
        try:
            sentences = split_line(line, format)
        except InputError as error:
            raise line_error(path, number, error) from None
        for sentence in sentences:
            yield number, sentence
