"""A grammar's rules, and their text: `VP -> V NP [0.7] | '走' [0.3]`."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from ..errors import InputError
from ..files import line_error


class Terminal(NamedTuple):
    """A word on the right of a rule. A plain string there is a nonterminal.

    Parameters
    ----------
    word : str
        The word.

    Examples
    --------
    >>> print(Rule("N", (Terminal("茶"),)))
    N -> '茶'
    """

    word: str


Production = tuple[str, tuple[str | Terminal, ...]]


class Rule(NamedTuple):
    """A rule of a context-free grammar.

    Parameters
    ----------
    left : str
        The nonterminal that is rewritten.
    right : tuple of str or Terminal
        The nonterminals and words that replace it.
    probability : float, optional
        The probability of `right` given `left`.

    Examples
    --------
    >>> print(Rule("S", ("NP", "VP"), 0.5))
    S -> NP VP [0.5]
    """

    left: str
    right: tuple[str | Terminal, ...]
    probability: float | None = None

    def __str__(self) -> str:
        weight = [] if self.probability is None else [f"[{float(self.probability)!r}]"]
        return " ".join([spell(self.left), "->", *map(spell, self.right), *weight])


class RuleError(InputError):
    """A fault in one rule."""

    def __init__(self, rule: Rule, cause: str) -> None:
        super().__init__(f"In the rule {rule!s:.200}: {cause}")
        self.rule, self.cause = rule, cause

    def __reduce__(self) -> tuple[type, tuple[Rule, str]]:
        return RuleError, (self.rule, self.cause)


_TOKEN = re.compile(
    r"""\s*+(?:
      (?P<comment>\#.*)
    | (?P<arrow>--?>|→|::=)
    | (?P<bar>[|｜])
    | \[\s*+(?P<probability>[-+]?[\d.]++(?:[eE][-+]?\d++)?)\s*+\]  # [0.5] or [5e-1]
    | (?P<word>'(?:[^'\\]|\\.)++'|"(?:[^"\\]|\\.)++"|‘[^’]++’|“[^”]++”)  # in any quotes
      # Anything else, up to white space, a bar, an arrow or a probability; \ escapes.
    | (?P<symbol>(?![\['"‘“])(?:\\.|(?!--?>|::=|\[\s*+[\d.])[^\s|｜→\\])++)
    )""",
    re.VERBOSE,
)
# What `_TOKEN` would not read as part of a symbol: the start of a comment, directive, word or
# probability, white space, a bar, a backslash, or an arrow.
_SPECIAL = re.compile(r"""^[#%'"‘“\[]|[\s|｜→\\]|-(?=-?>)|:(?=:=)|\[(?=\s*[\d.])""")


def spell(symbol: str | Terminal) -> str:
    if isinstance(symbol, Terminal):
        return "'" + re.sub(r"['\\]", r"\\\g<0>", symbol.word) + "'"
    return _SPECIAL.sub(r"\\\g<0>", str(symbol))


def parse_lines(
    lines: Iterable[tuple[int, str]], source: str
) -> tuple[list[tuple[int, Rule]], str | None]:
    """Each rule with its line's number, and the symbol of the `%start` line if there is one."""
    rules: list[tuple[int, Rule]] = []
    start = None
    for number, line in lines:
        try:
            match _tokens(line.strip()):
                case []:
                    pass
                case [("symbol", "%start"), ("symbol", name)]:
                    if start not in (None, name):
                        raise InputError(f"the start symbol is already {start}.")
                    start = name
                case [("symbol", left), ("arrow", _), *rest]:
                    rules += [(number, rule) for rule in _alternatives(left, rest)]
                case [("bar", _), *rest] if rules:
                    rules += [(number, rule) for rule in _alternatives(rules[-1][1].left, rest)]
                case _:
                    raise InputError(f"expected a rule such as S -> NP VP; got {line!r:.60}.")
        except InputError as error:
            raise line_error(source, number, error) from None
    return rules, start


def _tokens(line: str) -> list[tuple[str, str]]:
    tokens = []
    position = 0
    while position < len(line):
        if not (match := _TOKEN.match(line, position)):
            raise InputError(
                f"cannot read {line[position:].strip()!r:.40}. Write a word as '茶', and a "
                "probability as [0.5]."
            )
        kind = str(match.lastgroup)
        position = match.end()
        text = match[kind][1:-1] if kind == "word" else match[kind]
        if kind != "comment":
            tokens.append((kind, re.sub(r"\\(.)", r"\1", text)))
    return tokens


def _alternatives(left: str, tokens: list[tuple[str, str]]) -> list[Rule]:
    rules = []
    right = []
    probability = None
    for kind, text in [*tokens, ("bar", "")]:
        if kind == "bar":
            rules.append(Rule(left, tuple(right), probability))
            right = []
            probability = None
        elif kind == "arrow" or probability is not None:
            raise InputError(f"expected | or the end of the line before {text!r:.40}.")
        elif kind == "probability":
            try:
                probability = float(text)
            except ValueError:
                raise InputError(f"[{text:.40}] is not a number.") from None
        else:
            right.append(Terminal(text) if kind == "word" else text)
    return rules
