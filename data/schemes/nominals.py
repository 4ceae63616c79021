"""GSD's noun phrases to Universal Dependencies. Each rule edits a tree in place."""

from .nodes import Node, Nodes, vocabulary
from .particles import SUBJECTS, is_clause

_AND_SO_ON = vocabulary("等 等等")
_QUANTIFIERS = vocabulary("很多 许多 一些 不少 有些 众多 若干 所有 任何 其他 其它")
_NOUNS = ("NOUN", "PROPN", "X")


def lift_classifiers(nodes: Nodes) -> None:
    """In 这本书 and 三本书, 这 or 三 modifies the noun, and 本 is its `clf`."""
    for node in nodes:
        noun = node.head
        is_classifier = node.relation == "clf" or (node.relation == "nmod" and node.xpos == "NNB")
        if not is_classifier or noun is None or noun < node or node.has("case", "case:loc"):
            continue
        counters = node.dependents("det", "nummod")
        if counters:
            node.give_children(noun)
            node.attach(counters[-1], "clf")


def head_lists(nodes: Nodes) -> None:
    """等 is `case` of its list, and in 铁路、电力等行业 the list modifies 行业."""
    for node in nodes:
        first = node.head
        if node.key not in _AND_SO_ON or node.upos == "VERB" or first is None or node < first:
            continue
        node.give_children(first)
        node.retag("PART", "case")
        nouns = [child for child in first.dependents("appos") if node < child]
        if nouns and nodes.after(node) is nouns[0].phrase()[0]:
            _head_last(first, nouns[0], "acl" if first.upos == "VERB" else "nmod")


def head_names(nodes: Nodes) -> None:
    """In 钢琴家李明, with no mark between, the title modifies the name."""
    for title, name in nodes.touching():
        is_apposed = name.relation == "appos" and name.head is title
        if is_apposed and title.upos == "NOUN" and name.upos == "PROPN":
            _head_last(title, name, "nmod")


def _head_last(first: Node, last: Node, relation: str) -> None:
    """Make `last` the head, with the words that tie the phrase into its clause."""
    last.replace(first, relation)
    for child in list(first.children):
        is_outer = child.relation in (*SUBJECTS, "cop", "mark", "cc", "advmod", "advcl", "aux")
        is_outer |= child.relation in ("case", "obl", "nmod:tmod", "obl:tmod") and child < first
        if last < child or (is_outer and first.upos != "VERB"):
            child.attach(last)


def label_modifiers(nodes: Nodes) -> None:
    """A bare noun before a noun is `compound`, a possessor `nmod`, and a clause `acl`."""
    for node in nodes:
        if node.head is None or node.head < node:
            continue
        is_marked = node.has("case", "case:loc", "mark:rel")
        if node.relation in ("nummod", "amod", "det") and node.key in _QUANTIFIERS:
            node.retag("DET", "det")
        elif node.relation == "nummod" and node.key.startswith("第"):
            node.retag("ADJ", "amod")
        elif node.relation == "det" and node.upos == "PRON" and node.xpos == "WP" and not is_marked:
            node.upos = "DET"
        elif node.relation in ("det", "nummod") and (is_marked or node.upos == "PRON"):
            node.relation = "nmod"
        elif node.relation in ("nmod", "amod", "compound", "acl:relcl"):
            node.relation = _modifier_relation(node, is_marked)


def _modifier_relation(node: Node, is_marked: bool) -> str:
    if node.upos == "ADJ":
        return "acl" if node.has(*SUBJECTS, "obl", "obj") else "amod"
    if node.upos == "VERB":
        is_bare = not is_marked and len(node.phrase()) == 1
        return "compound" if is_bare else "acl"
    if node.relation == "acl:relcl" and is_clause(node):
        return "acl"
    return "compound" if node.upos in _NOUNS and not is_marked else "nmod"


def label_times(nodes: Nodes) -> None:
    """A time with no preposition is `obl:tmod` of its clause."""
    for node in nodes:
        is_date = node.relation == "obl" and node.xpos == "NT"
        if node.head is not None and (node.relation == "nmod:tmod" or is_date):
            if node.upos == "DET":
                node.upos = "NOUN"
            if not is_clause(node.head) and node.head.head is not None:
                node.relation = "nmod"
            else:
                node.relation = "obl" if node.has("case") else "obl:tmod"


NOMINAL_RULES = (lift_classifiers, head_lists, head_names, label_times, label_modifiers)
