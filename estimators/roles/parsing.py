"""Give sentences the tags and trees that they lack, with the bundled analyzer."""

from collections.abc import Sequence
from typing import Any

from ...data.types.frame import Frame, as_frames
from ...data.types.sentence import Sentence, unchecked
from ..storage.persistence import shared_analyzer

# The relations of Universal Dependencies version 2, less their subtypes.
_UNIVERSAL = frozenset({
    "acl", "advcl", "advmod", "amod", "appos", "aux", "case", "cc", "ccomp", "clf", "compound",
    "conj", "cop", "csubj", "dep", "det", "discourse", "dislocated", "expl", "fixed", "flat",
    "goeswith", "iobj", "list", "mark", "nmod", "nsubj", "nummod", "obj", "obl", "orphan",
    "parataxis", "punct", "reparandum", "root", "vocative", "xcomp",
})  # fmt: skip


def has_tree(sentence: Sentence) -> bool:
    return sentence.heads is not None and sentence.relations is not None


def has_other_scheme(sentence: Sentence) -> bool:
    """Whether it has a tree that is not in Universal Dependencies, such as one from LTP."""
    known = [relation.partition(":")[0] in _UNIVERSAL for relation in sentence.relations or ()]
    return has_tree(sentence) and 2 * sum(known) < len(known)


def _is_complete(sentence: Sentence) -> bool:
    return has_tree(sentence) and None not in (sentence.upos, sentence.xpos)


def complete(sentences: Sequence[Sentence]) -> list[Sentence]:
    """Each sentence with UPOS, XPOS and a tree. Its words, and the layers that it has, stay."""
    lacking = {s.words: s for s in sentences if not _is_complete(s)}
    if not lacking:
        return list(sentences)
    tagged = dict(
        zip(lacking, shared_analyzer("gsd")[1].predict(list(lacking.values())), strict=True)
    )
    treeless = list(dict.fromkeys(s.words for s in sentences if not has_tree(s)))
    parsed = (
        shared_analyzer("gsd")[2:].predict([tagged[words] for words in treeless])
        if treeless
        else []
    )
    found = tagged | dict(zip(treeless, parsed, strict=True))

    def fill(sentence: Sentence) -> Sentence:
        guess = found[sentence.words]
        tree = sentence if has_tree(sentence) else guess
        tags = {"upos": sentence.upos or guess.upos, "xpos": sentence.xpos or guess.xpos}
        return unchecked(sentence, heads=tree.heads, relations=tree.relations, **tags)

    return [s if _is_complete(s) else fill(s) for s in sentences]


def parse_frames(frames: Any) -> list[Frame]:
    """The frames with the trees that `RoleLabeler` would give them, to parse once for many fits."""
    frames = as_frames(frames, "frames")
    sentences = complete([frame.sentence for frame in frames])
    return [frame.replace(sentence=s) for frame, s in zip(frames, sentences, strict=True)]
