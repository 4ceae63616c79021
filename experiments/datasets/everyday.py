"""Model-labelled trees of everyday Chinese: questions, commands, 把, 被 and chat."""

from pathlib import Path

from ...data import Sentence, read_conllu

_GSD_RELATION = "GsdRelation="


def load_everyday() -> list[Sentence]:
    """The trees in GSD's conventions.

    GSD labels two things in ways that the official validator rejects: a classifier that heads
    这, and the agent after 被. The file holds a valid relation, and GSD's in MISC.
    """
    sentences = read_conllu(Path(__file__).with_name("everyday.model-labelled.conllu"))
    return [sentence.replace(relations=_gsd_relations(sentence)) for sentence in sentences]


def _gsd_relations(sentence: Sentence) -> list[str]:
    return [
        misc.partition(_GSD_RELATION)[2].partition("|")[0] or relation
        for relation, misc in zip(sentence.relations or (), sentence.misc or (), strict=True)
    ]
