"""Copies of trees with other names and dates, for the forms that raw text has too few of."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random

from ...data import Sentence, fold
from ...data.schemes.nodes import Nodes
from .names import is_name, iter_names

_DATE = re.compile(r"([0-9]{4})年 ([0-9]{1,2})月 ([0-9]{1,2})日")
_DATE_FORMS = ("{}-{:02}-{:02}", "{}/{}/{}", "{}.{}.{}", "{}-{}-{}", "{}/{:02}/{:02}")
_LONGEST = 25  # words in a sentence that is copied


def with_new_names(trees: Sequence[Sentence], count: int, random: Random) -> Iterator[Sentence]:
    """Trees in which a Chinese personal name is a made-up one."""
    places = [
        (tree, place)
        for tree in trees
        if len(tree) <= _LONGEST
        for place, tag in enumerate(tree.require("upos"))
        if tag == "PROPN" and is_name(fold(tree.require("words")[place]))
    ]
    counts = Counter(word for tree in trees for word in tree.require("words"))
    chosen = random.choices(places, k=count if places else 0)
    for (tree, place), name in zip(chosen, iter_names(counts, random), strict=False):
        yield _respelt(tree, place, name)


def with_new_dates(trees: Sequence[Sentence], count: int, random: Random) -> Iterator[Sentence]:
    """Trees in which 1998年12月5日 is written as 1998-12-05 or the like."""
    dated = [
        tree for tree in trees if len(tree) <= _LONGEST and "flat" in tree.require("relations")
    ]
    found = [(t, m) for t in dated if (m := _DATE.search(" ".join(t.require("words"))))]
    for tree, match in random.sample(found, min(count, len(found))):
        place = match.string.count(" ", 0, match.start())
        nodes = Nodes(tree)
        parts = nodes[place : place + 3]
        if "".join(part.form for part in parts) == tree.surface[parts[0].start : parts[-1].end]:
            nodes.join_all(parts)
            date = random.choice(_DATE_FORMS).format(*map(int, match.groups()))
            yield _respelt(nodes.sentence(), place, date)


def _respelt(tree: Sentence, place: int, word: str) -> Sentence:
    start, end = tree.require("offsets")[place]
    words = list(tree.require("words"))
    words[place] = word
    return tree.replace(text=tree.surface[:start] + word + tree.surface[end:], words=words)
