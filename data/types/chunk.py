"""A chunk: the parts of a premise and a hypothesis that one rule relates."""

from dataclasses import dataclass

from .sentence import Span

ENTAILMENT, UNKNOWN = "entailment", "unknown"

TYPES = ("成分抽取", "小句抽取", "语序变化", "省略修饰语", "省略中心语")
CONSTITUENT, CLAUSE, ORDER, MODIFIER, HEAD = TYPES


@dataclass(frozen=True)
class Chunk:
    """A stretch of the premise, and the stretch of the hypothesis that follows from it.

    Parameters
    ----------
    rule : str or None
        The rule that found it. A file of gold chunks may name none.
    type : str
        One of `TYPES`.
    premise, hypothesis : (int, int)
        The first character and the end, in each sentence as it was given.
    """

    rule: str | None
    type: str
    premise: Span
    hypothesis: Span


@dataclass(frozen=True)
class Judgement:
    """The answer for one pair: "entailment" or "unknown", why, and the chunks of a yes."""

    label: str
    reason: str
    chunks: tuple[Chunk, ...] = ()


@dataclass(frozen=True)
class ChunkedPair:
    """A premise and a hypothesis with their chunks, as a BRAT file holds them."""

    premise: str
    hypothesis: str
    chunks: tuple[Chunk, ...] = ()
