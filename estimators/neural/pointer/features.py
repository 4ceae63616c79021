"""What the network is told of each unit, from its sentence's tree and from the other sentence.

Stored models depend on each feature's name and values.
"""

from bisect import bisect_right
from collections import Counter
from itertools import chain, pairwise

from ....data.types.sentence import Sentence, Span

Features = dict[str, list[str]]  # each feature's value for each unit

FEATURES = ("in_word", "in_tree", "opens", "closes", "shared")
NONE = "_"
DEEPEST = 3  # words further below the root are not told apart


def word_labels(tree: Sentence, starts: list[int]) -> list[str]:
    """A word's first unit has its tag and its relation, and the others have none."""
    labels = map("{} {}".format, tree.require("xpos"), tree.require("relations"), strict=True)
    at_start = dict(zip((start for start, _ in tree.require("offsets")), labels, strict=True))
    return [at_start.get(start, NONE) for start in starts]


def tree_features(tree: Sentence, units: list[Span]) -> Features:
    """Each unit's place in its word, its word's in the tree, and the phrases that it bounds."""
    offsets, tags = tree.require("offsets"), tree.require("xpos")
    root = tree.require("heads").index(0)
    levels = Counter(chain.from_iterable(map(tree.subtree, range(len(tree)))))  # the root's is 1
    opening, closing = {}, {}
    for word, _ in levels.most_common():  # from the bottom, so that the largest phrase stays
        start, end = tree.span(word)
        opening[start] = closing[end] = tree.require("relations")[word]
    in_word, in_tree = [], []
    for start, end in units:
        word = max(bisect_right(offsets, start, key=lambda span: span[0]) - 1, 0)
        in_word.append(f"{tags[word]} {start <= offsets[word][0]} {end >= offsets[word][1]}")
        in_tree.append(f"{min(levels[word] - 1, DEEPEST)} {word < root}")
    return {
        "in_word": in_word,
        "in_tree": in_tree,
        "opens": [opening.get(start, NONE) for start, _ in units],
        "closes": [closing.get(end, NONE) for _, end in units],
    }


def match_features(units: list[str], other: list[str]) -> Features:
    """Whether the other sentence has each unit: alone, with the one before, and with the next."""
    unigrams = set(other)
    bigrams = set(pairwise(["", *other, ""]))
    shared = pairwise(bigram in bigrams for bigram in pairwise(["", *units, ""]))
    found = zip(units, shared, strict=True)
    return {"shared": [f"{unit in unigrams} {before} {after}" for unit, (before, after) in found]}
