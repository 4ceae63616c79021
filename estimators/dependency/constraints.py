"""What a `constrained` parser allows an arc to be named."""

from collections.abc import Iterator, Sequence
from itertools import chain, repeat

import numpy as np

from ...data.text.units import Indices
from ...data.types.sentence import Sentence
from ...features.types import Bools, Ints
from ..learning.chain import log_mask
from .labelling import LabelMasks

# A head has at most one dependent from each of these groups.
_UNIQUE = (("nsubj", "nsubj:pass", "csubj", "csubj:pass"), ("obj",))
ARC_SHAPES = 4  # of an arc: whether it points right, and whether its dependent has dependents


def root_masks(seen: Bools, heads: Ints) -> LabelMasks:
    """Only the relations seen at the root are allowed there, and likewise below it."""
    groups = np.full(seen.shape[1], -1, np.int32)
    return LabelMasks(log_mask(seen), np.minimum(heads, 1), groups)


def seen_arcs(trees: Sequence[Sentence], heads: Ints, labels: Ints, count: int) -> dict[str, Bools]:
    """For each tag, which of `count` relations it has had on an arc of each shape."""
    tags = sorted(set(_tags(trees)))
    seen = np.zeros((len(tags) * ARC_SHAPES + ARC_SHAPES, count), np.bool_)
    below = heads > 0
    seen[_arc_rows(tags, trees, heads)[below], labels[below]] = True
    return dict(zip(tags, seen.reshape(-1, ARC_SHAPES, count), strict=False))


def constrained_masks(
    seen: Bools,
    arcs: dict[str, Bools],
    relations: Sequence[str],
    sentences: Sequence[Sentence],
    heads: Ints,
) -> LabelMasks:
    """An arc also needs a relation that its like has had, if any has, and that is still free."""
    allowed = np.vstack([*arcs.values(), np.zeros((ARC_SHAPES, len(relations)), np.bool_), seen[0]])
    allowed[~allowed.any(1)] = seen[1]
    rows = np.where(heads == 0, len(allowed) - 1, _arc_rows(list(arcs), sentences, heads))
    group_of = {relation: number for number, group in enumerate(_UNIQUE) for relation in group}
    groups = np.array([group_of.get(relation, -1) for relation in relations], np.int32)
    return LabelMasks(log_mask(allowed), rows.astype(np.int32), groups)


def _tags(sentences: Sequence[Sentence]) -> Iterator[str]:
    return chain.from_iterable(s.upos or s.xpos or ("_",) * len(s) for s in sentences)


def _arc_rows(tags: Sequence[str], sentences: Sequence[Sentence], heads: Ints) -> Indices:
    """Number each arc by its dependent's tag and its shape. An unknown tag comes last."""
    index = {tag: number for number, tag in enumerate(tags)}
    numbers = np.fromiter(map(index.get, _tags(sentences), repeat(len(tags))), np.int64)
    lengths = np.fromiter(map(len, sentences), np.int64)
    governors = np.repeat(np.cumsum(lengths) - lengths, lengths) + heads - 1
    has_dependents = np.zeros(len(heads), np.bool_)
    has_dependents[governors[heads > 0]] = True
    return ARC_SHAPES * numbers + 2 * (governors < np.arange(len(heads))) + has_dependents
