"""Bring whole files of predictions into line with their gold: in scheme, and in sentence ends."""

import warnings
from bisect import bisect_right
from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate, pairwise, zip_longest
from typing import Any

from ...data.errors import InputError
from ...data.schemes.conversion import SCHEMES, convert, match_scheme, scheme_of
from ...data.types.sentence import BLANKS, Sentence, unchecked


def pair_up(
    gold: Sequence[Any], systems: Mapping[str, Sequence[Any]]
) -> tuple[list[Any], dict[str, list[Any]]]:
    """The gold and each system's predictions, with one prediction for each gold sample."""
    sides = [gold, *systems.values()]
    if all(isinstance(sample, Sentence) and sample.words for side in sides for sample in side):
        scheme = last_scheme(map(scheme_of, systems.values()))
        converted = {name: _in_scheme(name, found, scheme) for name, found in systems.items()}
        return _on_gold_sentences(match_scheme(gold, scheme), converted)
    for name, found in systems.items():
        if len(found) != len(gold) or not gold:
            raise InputError(f"{name} has {len(found)} predictions for {len(gold)} gold samples.")
    return list(gold), {name: list(found) for name, found in systems.items()}


def last_scheme(schemes: Iterable[str | None]) -> str | None:
    """The one of these schemes to which rules lead from all the others."""
    return max(filter(None, schemes), key=SCHEMES.index, default=None)


def _in_scheme(name: str, trees: Sequence[Sentence], scheme: str | None) -> Sequence[Sentence]:
    own = scheme_of(trees)
    if own is None or scheme is None or own == scheme:
        return trees
    warnings.warn(f"{name} was converted from the {own} scheme to {scheme}.", stacklevel=1)
    return convert(trees, own, scheme)


def _on_gold_sentences(
    gold: Sequence[Sentence], systems: Mapping[str, Sequence[Sentence]]
) -> tuple[list[Sentence], dict[str, list[Sentence]]]:
    """Cut every file where the gold's sentences end, unless a predicted word runs over the end.

    The words, tags and arcs that count as right are then those of the official UD scorer, which
    aligns whole files by their characters.
    """
    texts = list(map(_spelling, gold))
    ends = list(accumulate(map(len, texts)))
    cuts = set(ends)
    for name, found in systems.items():
        _check_text(name, "".join(texts), "".join(map(_spelling, found)), ends)
        cuts &= set(_word_ends(found))
    ordered = sorted(cuts)
    return _recut(gold, ordered), {name: _recut(s, ordered) for name, s in systems.items()}


def _spelling(sentence: Sentence) -> str:
    return "".join("".join(sentence.require("words")).split())


def _word_ends(sentences: Iterable[Sentence]) -> list[int]:
    words = (word for sentence in sentences for word in sentence.require("words"))
    return list(accumulate(len("".join(word.split())) for word in words))


def _check_text(name: str, wanted: str, found: str, ends: Sequence[int]) -> None:
    if wanted != found:
        at = next(n for n, (one, other) in enumerate(zip_longest(wanted, found)) if one != other)
        number = min(bisect_right(ends, at) + 1, len(ends))
        rests = [repr(text[at : at + 20]) if text[at:] else "nothing" for text in (wanted, found)]
        raise InputError(
            f"{name} is not over the gold's text. In the gold's sentence {number}, after "
            f"{wanted[max(at - 10, 0) : at]!r}, the gold has {rests[0]} and it has {rests[1]}."
        )


def _recut(sentences: Sequence[Sentence], cuts: Sequence[int]) -> list[Sentence]:
    """Sentences that end at these characters. A head beyond its word's sentence is not known."""
    word_ends = _word_ends(sentences)
    spans = pairwise([0, *(bisect_right(word_ends, cut) for cut in cuts)])
    starts = list(accumulate(map(len, sentences), initial=0))
    whole = dict(zip(pairwise(starts), sentences, strict=True))
    columns = {
        layer: [value for s in sentences for value in getattr(s, layer) or [blank] * len(s)]
        for layer, blank in {"words": "", **BLANKS}.items()
        if any(getattr(sentence, layer) for sentence in sentences)
    }
    firsts = [start for start, s in zip(starts, sentences, strict=False) for _ in range(len(s))]

    def piece(start: int, end: int) -> Sentence:
        layers = {layer: tuple(column[start:end]) for layer, column in columns.items()}
        if "heads" in layers:
            heads = zip(layers["heads"], firsts[start:end], strict=True)
            layers["heads"] = tuple(
                head and (head + first - start if start < head + first <= end else None)
                for head, first in heads
            )
        return unchecked(**layers)

    return [whole[span] if span in whole else piece(*span) for span in spans]
