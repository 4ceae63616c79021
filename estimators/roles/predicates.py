"""Which words of a parsed sentence are targets."""

from ...data.types.sentence import Sentence

# Verbs under these relations are particles of another verb, or parts of a name.
_BOUND = ("mark", "case", "compound", "aux", "flat", "fixed", "punct")
_ARGUMENTS = ("nsubj", "obj", "obl:patient", "nsubj:pass", "aux:pass")


def find_predicates(sentence: Sentence) -> list[int]:
    """Verbs, copulas, and other words with a subject or an object but no copula."""
    relations = sentence.require("relations")
    arcs = list(zip(sentence.require("heads"), relations, strict=True))
    governors = {head - 1 for head, relation in arcs if relation in _ARGUMENTS}
    governors -= {head - 1 for head, relation in arcs if relation == "cop"}
    return [
        word
        for word, (tag, relation) in enumerate(
            zip(sentence.require("upos"), relations, strict=True)
        )
        if relation == "cop"
        or (word in governors and tag != "PUNCT")
        or (tag == "VERB" and relation.partition(":")[0] not in _BOUND)
    ]
