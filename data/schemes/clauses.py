"""GSD's clauses to Universal Dependencies. Each rule edits a tree in place."""

from .nodes import Node, Nodes, vocabulary
from .particles import SUBJECTS, is_clause

_PAUSES = vocabulary(", ;")
_CAUSATIVES = vocabulary(
    "使 使得 让 令 叫 请 要求 迫使 促使 致使 驱使 派 派遣 允许 容许 准许 邀请 命令 下令 帮 帮助 "
    "协助 鼓励 劝 劝说 说服 逼 逼迫 强迫 禁止 阻止 委托 授权 任命 聘请 呼吁 号召 吸引 带领 率领 "
    "教 教导 指示 请求 提醒 催 陪"
)
_EXAMPLES = vocabulary("如 例如 比如 诸如 譬如 像是 包括 即 亦即")
_CONSEQUENCES = vocabulary("就 便 才")
_CONJUNCTIONS = vocabulary("而 但 但是 可是 并 并且 而且 且 或 或者")
_JOINERS = vocabulary("并 并且 且 、 以 以便 以免")
_PURPOSES = vocabulary("以 来 以便 以免")


def raise_causees(nodes: Nodes) -> None:
    """In 让他去, 他 is the object of 让, and 去 its `xcomp`."""
    for verb in nodes:
        if verb.key in _CAUSATIVES and not verb.has("obj"):
            for clause in verb.dependents("ccomp", "xcomp")[:1]:
                for causee in clause.dependents("nsubj", "nsubj:pass")[:1]:
                    if nodes.after(verb) is causee.phrase()[0]:
                        causee.attach(verb, "obj")
                        clause.relation = "xcomp"
        elif verb.key == "是":
            for clause in verb.dependents("xcomp"):
                clause.relation = "ccomp"


def free_examples(nodes: Nodes) -> None:
    """In 加入了新特色，比如……, 特色 is the object of 加入, not the subject of 比如."""
    for node in nodes:
        verb = node.head
        if node.key in _EXAMPLES and node.relation == "ccomp" and verb and not verb.has("obj"):
            for noun in node.dependents("nsubj")[:1]:
                if _ends_in_pause(nodes, noun):
                    noun.attach(verb, "obj")
                    node.relation = "parataxis"


def head_first_clauses(nodes: Nodes) -> None:
    """The first of a run of clauses heads the others, and has the subject that they share."""
    for last in list(nodes):
        earlier = [c for c in last.dependents("advcl", "acl") if _is_coordinate(nodes, c, last)]
        if not earlier:
            continue
        run = [*earlier, last]
        first = run[0]
        first.replace(last, "conj")
        for child in list(last.children):
            if child in run:
                child.attach(first, "conj")
            elif child < last:
                child.attach(next(clause for clause in run if child < clause))
            elif child.relation in ("parataxis", "mark", "mark:rel") or is_later_clause(child):
                child.attach(first)


def is_later_clause(node: Node) -> bool:
    return node.relation == "conj" and is_clause(node)


def _is_coordinate(nodes: Nodes, clause: Node, last: Node) -> bool:
    if last < clause or not is_clause(clause) or not is_clause(last):
        return False
    if any(mark.key != "所" for mark in clause.dependents("mark", "mark:rel", "case:loc")):
        return False
    subjects = last.dependents(*SUBJECTS)
    if subjects and clause < subjects[0] and not clause.has(*SUBJECTS):
        return False  # 回到家，他睡了
    is_shared = bool(subjects) and subjects[0] < clause
    if _ends_in_pause(nodes, clause):
        return is_shared or not last.has_word(_CONSEQUENCES)
    following = nodes.after(clause.phrase()[-1])
    return following is not None and following.key in _JOINERS


def _ends_in_pause(nodes: Nodes, head: Node) -> bool:
    node = nodes.after(head.phrase()[-1])
    while node is not None and node.upos == "PUNCT" and node.key not in _PAUSES:
        node = nodes.after(node)
    return node is not None and node.key in _PAUSES


def label_clauses(nodes: Nodes) -> None:
    """A later clause is `conj` if it shares the subject or has a `cc`, and else `parataxis`."""
    for node in nodes:
        head = node.head
        if node.relation not in ("conj", "parataxis") or head is None or node < head:
            continue
        opening = node.phrase()[0]
        before = nodes.before(opening)
        if not (is_clause(node) and is_clause(head)) or before is None:
            continue
        if opening.key in _CONJUNCTIONS and opening.relation == "advmod":
            opening.retag("CCONJ", "cc")
        marks = [mark for mark in node.dependents("mark") if mark < node and mark.key != "所"]
        if marks and not node.has("cc") and (marks[0].key in _PURPOSES or marks[0] is opening):
            node.relation = "advcl"
        elif node.has("cc"):
            node.relation = "conj"
        elif before.key in _PAUSES:
            node.relation = "parataxis" if node.has(*SUBJECTS) else "conj"


def label_arguments(nodes: Nodes) -> None:
    """A clause has one subject and one object, and a passive's subject is `nsubj:pass`."""
    for verb in nodes:
        for clause in verb.dependents("xcomp"):
            clause.relation = "advcl" if clause < verb else "xcomp"
        subjects = verb.dependents(*SUBJECTS)
        for topic in subjects[:-1]:
            topic.relation = "dislocated"
        if subjects and subjects[-1].relation != "csubj":
            agents = verb.dependents("obl:agent")
            is_passive = verb.has("aux:pass") or any(
                not a.has_word(frozenset("由")) for a in agents
            )
            subjects[-1].relation = "nsubj:pass" if is_passive else "nsubj"
        for noun in verb.dependents("obj"):
            if any(case < noun and case.upos == "ADP" for case in noun.dependents("case")):
                noun.relation = "obl"
        for noun in verb.dependents("obj")[:-1]:
            noun.relation = "iobj" if verb < noun else "dislocated"


CLAUSE_RULES = (raise_causees, free_examples, head_first_clauses, label_clauses, label_arguments)
