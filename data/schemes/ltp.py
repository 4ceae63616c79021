"""Universal Dependencies to the scheme of LTP and DDParser. Each rule edits a tree in place."""

from .clauses import is_later_clause
from .nodes import Node, Nodes
from .particles import SUBJECTS, is_clause
from .punctuation import attach_punctuation

_RELATIONS = {
    "nsubj:pass": "FOB",
    "obj:periph": "FOB",
    "compound:vo": "VOB",
    "compound:vv": "CMP",
    "compound:dir": "CMP",
    "compound:ext": "RAD",
    "discourse:sp": "RAD",
    **dict.fromkeys(("nsubj", "csubj", "dislocated"), "SBV"),
    **dict.fromkeys(("obj", "ccomp", "xcomp"), "VOB"),
    **dict.fromkeys(("amod", "nmod", "acl", "det", "nummod", "compound", "clf"), "ATT"),
    **dict.fromkeys(("conj", "parataxis", "appos", "flat", "list"), "COO"),
    "iobj": "IOB",
    "root": "HED",
    "punct": "WP",
}
_JOINING = ("和", "与", "及", "或", "或者", "以及")
_PARTICLES = ("case", "mark", "mark:rel", "mark:adv")
_OF_CLAUSE = (*SUBJECTS, "parataxis", "advcl", "discourse:sp", "mark", "mark:rel")


def head_first_clause(nodes: Nodes) -> None:
    """In 如果下雨，我就不去, the first clause heads the second."""
    for node in list(nodes):
        main = node.head
        if node.relation != "advcl" or main is None or main < node or _adpositions(node):
            continue
        following = nodes.after(node.phrase()[-1])
        if node.has("mark") or (following is not None and following.upos == "PUNCT"):
            node.replace(main, "conj")
            for child in list(main.children):
                if child < node or (main < child and child.relation == "parataxis"):
                    child.attach(node)


def head_copulas(nodes: Nodes) -> None:
    """是 heads its clause, and the predicate is its object."""
    for predicate in list(nodes):
        for copula in predicate.dependents("cop")[:1]:
            copula.replace(predicate, "obj")
            for child in list(predicate.children):
                is_outside = is_later_clause(child) or child.relation in _OF_CLAUSE
                if child < copula or (predicate < child and is_outside):
                    child.attach(copula)


def head_last_words(nodes: Nodes) -> None:
    """The last word heads a date, a foreign name, and a noun with its apposition."""
    for first in list(nodes):
        head = first
        for part in first.dependents("flat", "flat:name", "flat:foreign", "appos"):
            if nodes.before(part.phrase()[0]) is head:
                part.replace(head, "nmod")
                for child in list(head.children):
                    is_outer = child.relation in ("case", "mark", "cc", *SUBJECTS)
                    if part < child or is_outer:
                        child.attach(part)
                head = part


def head_classifiers(nodes: Nodes) -> None:
    """In 这三本书, 这 and 三 modify 本, and 本 modifies 书."""
    for number in list(nodes):
        for classifier in number.dependents("clf")[:1]:
            if number < classifier:
                classifier.replace(number, "nummod")
                before = nodes.before(number)
                if before and before.relation == "det" and before.head is classifier.head:
                    before.attach(classifier)


def head_adpositions(nodes: Nodes) -> None:
    """In 在桌子上, 桌子 modifies 上, and 上 is the object of 在."""
    for node in list(nodes):
        after = [adposition for adposition in _adpositions(node) if node < adposition]
        before = [adposition for adposition in _adpositions(node) if adposition < node]
        phrase = node
        for adposition in (*after, *reversed(before)):
            is_before = adposition < node
            adposition.replace(phrase, "POB" if is_before else "ATT")
            for child in list(phrase.children):
                is_beyond = child < adposition if is_before else adposition < child
                if is_beyond or (is_before and child.upos == "PART" and child.key in "的之"):
                    child.attach(adposition)
            phrase = adposition


def _adpositions(node: Node) -> list[Node]:
    return [child for child in node.dependents("case", "case:loc", "mark") if child.upos == "ADP"]


def name_relations(nodes: Nodes) -> None:
    """Give each arc one of LTP's names."""
    names = [_name(node) for node in nodes]
    for node, name in zip(nodes, names, strict=True):
        node.relation = name


def _name(node: Node) -> str:
    head, relation = node.head, node.relation
    if head is None:
        return "HED"
    if relation in ("POB", "ATT"):
        return relation
    follows = head < node
    if relation == "obj" and any(node < clause for clause in head.dependents("xcomp")):
        return "DBL"
    if relation in ("xcomp", "ccomp") and head.has("compound:ext"):
        return "CMP"
    if relation == "obj" and not follows:
        return "FOB"
    if relation == "cc":
        return "ADV" if is_clause(head) and node.key not in _JOINING else "LAD"
    if relation == "mark" and node.key == "所":
        return "LAD"
    if relation == "nmod:tmod":
        return "ATT"
    name = _RELATIONS.get(relation) or _RELATIONS.get(relation.partition(":")[0])
    if name or not follows:
        return name or "ADV"
    if relation == "advcl":
        return "COO"
    return "RAD" if relation in (*_PARTICLES, "aux", "discourse") else "CMP"


LTP_RULES = (
    head_first_clause,
    head_copulas,
    head_last_words,
    head_classifiers,
    head_adpositions,
    attach_punctuation,
    name_relations,
)
