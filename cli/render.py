"""Parsed sentences in each form that --to names."""

from collections.abc import Sequence
from itertools import count

from ..data.conll import format_conllu
from ..data.outline import format_outline
from ..data.sentence import Sentence


def render(form: str, sentences: Sequence[Sentence], lines: Sequence[int], first: int) -> str:
    """`lines` are the sentences' source lines, and `first` is the first one's number."""
    if form == "conllu":
        return "".join(map(format_conllu, sentences, count(first), lines))
    if form == "words":
        return "".join(" ".join(sentence.words or ()) + "\n" for sentence in sentences)
    return "".join(format_outline(sentence) + "\n\n" for sentence in sentences)
