"""The Sinica Treebank's notation: `#1:1.[7] S(agent:NP(Head:Nh:我)|Head:VA:走)#。(PERIOD…)`."""

import re
from collections.abc import Callable

from ..errors import InputError

_START = re.compile(
    r"""\s*+
    (?:\#\d(?:[^\s(]*+\s++|[^\s(\]]*+\]))?  # any number: #7:00007..[3], perhaps with no space
    (?=[^\s()\#<*;][^\s()]*+\([^()]*:)      # next come a label, a bracket and a role's colon
    """,
    re.VERBOSE,
)
_NUMBER = re.compile(r"\s*#\d+:\d")
_TOKEN = re.compile(r"([^()|]*+)([()|])")  # some text, and the bracket or bar after it


def is_sinica(line: str) -> bool:
    """A line that starts with a Sinica number is one even if its tree is damaged."""
    return bool(_START.match(line) or _NUMBER.match(line))


def parse_sinica[Node](line: str, build: Callable[..., Node]) -> Node:
    """Read one line, with `build(label, children, role)` for each node.

    The line's number, and the punctuation after the tree, are not part of the tree.
    """
    start = _START.match(line)
    if not start:
        raise InputError("expected a Sinica tree, such as NP(Head:Naa:茶), after the number.")
    opened: list[tuple[str, list[Node]]] = []
    position = start.end()
    after_phrase = False
    while token := _TOKEN.match(line, position):
        text, mark = token[1].strip(), token[2]
        position = token.end()
        if after_phrase and (text or mark == "("):
            raise InputError(f"expected | or ) before {text + mark!r:.40}.")
        if mark == "(":
            opened.append((text, []))
        elif not opened:
            raise InputError(f"{text + mark!r:.40} stands before the tree's first bracket.")
        elif not after_phrase:
            role, tag, word = _split_word(text)
            opened[-1][1].append(build(tag, [word], role))
        after_phrase = mark == ")"
        if after_phrase:
            name, children = opened.pop()
            role, _, label = name.rpartition(":")
            phrase = build(label, children, role or None)
            if not opened:
                if line[position:].strip()[:1] not in ("", "#"):
                    raise InputError(f"{line[position:]!r:.40} follows the end of the tree.")
                return phrase
            opened[-1][1].append(phrase)
    raise InputError("this Sinica tree lacks a closing bracket.")


def _split_word(text: str) -> list[str]:
    """A word's role, tag and spelling."""
    fields = text.removesuffix(":").split(":")
    if text.endswith("::"):  # the word is a colon
        fields[-1] = ":"
    if len(fields) < 3 or not all(fields):
        raise InputError(f"expected role:tag:word, but found {text!r:.40}.")
    return fields[-3:]
