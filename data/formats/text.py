"""Plain text: running text, a sentence a line, or words between spaces."""

from collections.abc import Iterable, Iterator

from ..errors import InputError, check_option
from ..files import StrPath, iter_lines, line_error
from ..text.splitting import split_sentences
from ..types.samples import check_length
from ..types.sentence import Sentence, unchecked

TEXT_FORMATS = ("text", "lines", "words")


def format_words(words: Iterable[str]) -> str:
    return " ".join(words) + "\n"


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
    """Stream the sentences of a text file.

    Parameters
    ----------
    path : str or Path
        The file, or "-" for standard input.
    format : {"text", "lines", "words"}, default="text"
        In "text", a line end or a final mark ends a sentence. "lines" has one sentence a line, and
        "words" one a line with white space between its words.
    encoding : str, default="utf-8"
        The file's encoding.

    Yields
    ------
    line : int
        The number of the sentence's line, from 1.
    sentence : Sentence

    Examples
    --------
    >>> from pathlib import Path
    >>> _ = Path("news.txt").write_text("下雨了。回家吧。", "utf-8")
    >>> list(iter_text("news.txt"))
    [(1, Sentence(text='下雨了。')), (1, Sentence(text='回家吧。'))]
    """
    check_option("format", format, TEXT_FORMATS)
    for number, line in iter_lines(path, encoding):
        try:
            sentences = split_line(line, format)
        except InputError as error:
            raise line_error(path, number, error) from None
        for sentence in sentences:
            yield number, sentence
