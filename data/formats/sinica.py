"""The Sinica Treebank's notation: `#1:1.[7] S(agent:NP(Head:Nh:我)|Head:VA:走)#。(PERIOD…)`."""

import re

from ..errors import InputError
from ..types.tree import Tree

_START = re.compile(r"\s*+(?:#\d\S*+\s++)?(?=[^\s()#<*;][^\s()]*+\([^()]*:)")
_STEP = re.compile(r"([^()|]*+)([()|])")


def is_sinica(line: str) -> bool:
    """A line that starts with a Sinica number is one even if its tree is damaged."""
    return bool(_START.match(line) or re.match(r"\s*#\d+:\d", line))


def parse_sinica(line: str) -> Tree:
    """Read one line. Its number, and the punctuation after the tree, are not part of the tree."""
    start = _START.match(line)
    if not start:
        raise InputError("expected a Sinica tree, such as NP(Head:Naa:茶), after the number.")
    opened: list[tuple[str, list[Tree]]] = []
    position, after_phrase = start.end(), False
    while step := _STEP.match(line, position):
        text, mark, position = step[1].strip(), step[2], step.end()
        if after_phrase and (text or mark == "("):
            raise InputError(f"expected | or ) before {text + mark!r:.40}.")
        if mark == "(":
            opened.append((text, []))
        elif not after_phrase:
            opened[-1][1].append(_word(text))
        if after_phrase := mark == ")":
            name, children = opened.pop()
            role, _, label = name.rpartition(":")
            phrase = Tree(label, children, role or None)
            if not opened:
                if line[position:].strip()[:1] not in ("", "#"):
                    raise InputError(f"{line[position:]!r:.40} follows the end of the tree.")
                return phrase
            opened[-1][1].append(phrase)
    raise InputError("this Sinica tree lacks a closing bracket.")


def _word(text: str) -> Tree:
    fields = text.removesuffix(":").split(":")
    if text.endswith("::"):  # the word is a colon
        fields[-1] = ":"
    if len(fields) < 3 or not all(fields):
        raise InputError(f"expected role:tag:word, but found {text!r:.40}.")
    return Tree(fields[-2], [fields[-1]], fields[-3])
