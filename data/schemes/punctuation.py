"""Where punctuation hangs."""

import unicodedata

from .nodes import Node, Nodes

_PAIRS = dict(zip('([{<〈《「『【〔"', ')]}>〉》」』】〕"', strict=True))


def attach_punctuation(nodes: Nodes) -> None:
    """Hang each mark from the phrase that it sets off, without crossing an arc.

    Brackets and quotes hang from the head of what they enclose. A mark between two phrases
    hangs from the one that is the dependent, and a mark at either end from the root.
    """
    for node in nodes:
        if node.head is not None and node.upos != "SYM" and _is_mark(node):
            node.retag("PUNCT", "punct")
    marks = [node for node in nodes if node.upos == "PUNCT" and node.head is not None]
    for mark in marks:
        mark.relation = "punct"
        if mark.head is not None:
            mark.give_children(mark.head)
    words = [node for node in nodes if node.relation != "punct"]
    enclosed = _enclosed_heads(nodes)
    passed = 0
    run: list[Node] = []
    for node in [*nodes, None]:
        if node is not None and node.relation == "punct":
            run.append(node)
            continue
        if run:
            _attach_run(run, words[passed - 1] if passed else None, node, enclosed)
        run = []
        passed += 1


def _is_mark(node: Node) -> bool:
    return all(unicodedata.category(c)[0] == "P" and c not in "%#&@*/" for c in node.key)


def _enclosed_heads(nodes: Nodes) -> dict[Node, Node]:
    """For each paired mark, the highest word between it and its partner."""
    heads = {}
    opened: list[int] = []
    for place, node in enumerate(nodes):
        if opened and node.key == _PAIRS[nodes[opened[-1]].key]:
            start = opened.pop()
            inside = [word for word in nodes[start + 1 : place] if word.relation != "punct"]
            if inside:
                heads[nodes[start]] = heads[node] = min(inside, key=lambda word: word.depth)
        elif node.key in _PAIRS:
            opened.append(place)
    return heads


def _attach_run(
    run: list[Node], left: Node | None, right: Node | None, enclosed: dict[Node, Node]
) -> None:
    """Attach the marks between two words."""
    up = [] if left is None else [left, *left.ancestors()]
    down = [] if right is None else [right, *right.ancestors()]
    closing = [node for node in up if node not in down]  # the phrases that end here
    opening = [node for node in down if node not in up]
    joint = [node for node in up if node in down][:1]
    # Marks that take heads in this order cross no arc.
    path = [*closing, *joint, *reversed(opening)]
    if joint and run[0] < joint[0]:
        default = closing[-1]
    elif joint or left is None:
        default = opening[-1]
    else:
        default = closing[-1]
    places = [path.index(enclosed[m] if enclosed.get(m) in path else default) for m in run]
    for number, mark in enumerate(run):
        later = zip(run[number:], places[number:], strict=True)
        ceiling = min((place for m, place in later if m in enclosed), default=len(path))
        places[number] = max([min(places[number], ceiling), *places[:number]])
        mark.attach(path[places[number]])
