"""User dictionaries: words to keep whole, each with a tag or none."""

import os
import re
from collections.abc import Iterable, Mapping

from ..errors import InputError
from ..files import StrPath, iter_lines, line_error
from .tables import DECLARED_SEPARATOR

_ENTRY = re.compile(r"(\S+)(?:\s+[0-9]+)?(?:\s+([A-Za-z]+))?")  # a word, jieba's count, a tag
# A row that ends in a comma and then a tag, a count or nothing. The comma of 1,000 is not one.
_COMMA_ROW = re.compile(r'([,;，] ?"?[A-Za-z]*|(?<![0-9])[,;，] ?"?[0-9]+)"?$')
_TWO_CELLS = re.compile("(?<![0-9]),|,(?![0-9])|;")  # a separator that is left in the word
_QUOTED = re.compile(r'(?<!\S)"([^"\s]*)"(?!\S)')  # a whole cell between quotation marks
_UPOS = re.compile(  # less X, which in lower case is jieba's
    "ADJ|ADP|ADV|AUX|CCONJ|DET|INTJ|NOUN|NUM|PART|PRON|PROPN|PUNCT|SCONJ|SYM|VERB", re.IGNORECASE
)


def read_dictionary(path: StrPath, *, encoding: str = "utf-8") -> dict[str, str | None]:
    r"""Read a user dictionary: on each line a word, and after it a tag if it has one.

    Spaces, tabs, commas or semicolons part them, and a UPOS tag may be in any letter case. jieba's
    user dictionaries are read too; their counts and lower-case tags are passed over.

    Parameters
    ----------
    path : str or Path
        The file, or "-" for standard input.
    encoding : str, default="utf-8"
        The file's encoding.

    Returns
    -------
    dict of str to str or None
        Each word with its tag.

    Examples
    --------
    >>> from pathlib import Path
    >>> _ = Path("words.txt").write_text("云计算 NOUN\n句法", "utf-8")
    >>> read_dictionary("words.txt")
    {'云计算': 'NOUN', '句法': None}
    """
    entries: dict[str, str | None] = {}
    for number, line in iter_lines(path, encoding):
        if number == 1 and DECLARED_SEPARATOR.fullmatch(line):
            continue
        row = line.strip()
        cells = re.split("[,;，]", row) if _COMMA_ROW.search(row) else [row]
        row = _QUOTED.sub(r"\1", " ".join(cells)).strip()
        if not row:
            continue
        entry = _ENTRY.fullmatch(row)
        word, tag = entry.groups("") if entry else ("", "")
        if _UPOS.fullmatch(tag):
            tag = tag.upper()
        is_tag = tag.isupper() or (tag.islower() and len(tag) <= 4)
        if not (word and cells[0]) or _TWO_CELLS.search(word) or (tag and not is_tag):
            cause = f"expected a word with no space in it, then at most a tag; found {line!r:.60}."
            raise line_error(path, number, cause)
        entries[word] = tag if tag.isupper() else None
    return entries


def dictionary_entries(dictionary: object) -> Mapping[str, str | None]:
    """A `dictionary` parameter as a mapping from each word to its tag, if it has one."""
    if isinstance(dictionary, str | os.PathLike):
        return read_dictionary(dictionary)
    entries = () if dictionary is None else dictionary
    if not isinstance(entries, Iterable):
        raise InputError(f"dictionary must be a file, a list or a dict; got {dictionary!r:.40}.")
    entries = entries if isinstance(entries, Mapping) else dict.fromkeys(entries)
    for word in entries:
        if not isinstance(word, str) or word.split() != [word]:
            raise InputError(
                f"A dictionary entry must be a word with no white space; got {word!r}."
            )
    return entries
