"""The pairs of sentences that `jufa entail` reads, and its answers as text, a table and scores."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import NamedTuple

from rich.console import Console
from rich.text import Text

from ..data.display.tables import Columns
from ..data.display.terminal import printable
from ..data.errors import InputError, unknown_name
from ..data.formats.brat import read_brat
from ..data.formats.conll import read_conllu
from ..data.formats.entailment_pairs import read_entailment_pairs
from ..data.types.chunk import Chunk, ChunkedPair, Judgement
from ..data.types.pairs import Pair
from ..estimators.entailment.chunker import EntailmentChunker
from ..estimators.entailment.guards import GUARDS
from ..estimators.entailment.rules import RULES
from ..estimators.metrics.scoring import evaluate
from .models import open_analyzer
from .streams import check_pair, locate

_COLOURS = ("green", "magenta", "cyan", "yellow")


class GivenPairs(NamedTuple):
    pairs: Sequence[Pair]
    ids: Sequence[str] | None = None
    labels: Sequence[str] | None = None
    chunks: Sequence[tuple[Chunk, ...]] | None = None


def build_chunker(
    without: list[str], synonyms: str, model: str | None, jobs: int
) -> EntailmentChunker:
    for name in without:
        if name not in RULES | GUARDS:
            raise unknown_name("rule or guard", name, RULES | GUARDS)
    analyzer = open_analyzer(model or "gsd", jobs=jobs) if model or jobs > 1 else None
    rules, guards = ([name for name in known if name not in without] for known in (RULES, GUARDS))
    return EntailmentChunker(rules=rules, guards=guards, synonyms=synonyms, analyzer=analyzer)


def read_pairs(
    premise: str | None, hypothesis: str | None, source: str | None, format: str, encoding: str
) -> GivenPairs:
    """The pair in the arguments, or else those of -i or standard input."""
    if premise is not None:
        check_pair(premise, hypothesis, source, "a premise and a hypothesis")
        return GivenPairs([(premise, hypothesis)])
    if format == "pairs":
        table = read_entailment_pairs(source or "-", encoding)
        return GivenPairs(table.pairs, table.ids, table.labels)
    if format == "conllu":
        trees = read_conllu(locate(source) if source else "-", encoding=encoding)
        if len(trees) % 2:
            raise InputError(f"Found {len(trees)} sentences; each premise needs its hypothesis.")
        return GivenPairs(list(zip(trees[::2], trees[1::2], strict=True)))
    if source is None:
        raise InputError("BRAT is two files. Name one with -i, as in -i gold.ann.")
    gold = read_brat(source, encoding=encoding)
    return GivenPairs([(p.premise, p.hypothesis) for p in gold], chunks=[p.chunks for p in gold])


def chunked_pairs(given: GivenPairs, answers: list[Judgement]) -> list[ChunkedPair]:
    texts = [getattr(member, "surface", member) for pair in given.pairs for member in pair]
    return list(map(ChunkedPair, texts[::2], texts[1::2], (answer.chunks for answer in answers)))


def iter_shown(pairs: list[ChunkedPair], answers: list[Judgement], coloured: bool) -> Iterator[str]:
    """A chunk has one colour in both sentences. Text is never read as markup."""
    console = Console(soft_wrap=True, highlight=False, color_system="auto" if coloured else None)
    for number, (pair, answer) in enumerate(zip(pairs, answers, strict=True)):
        premise = Text(printable(pair.premise))
        hypothesis = Text(printable(pair.hypothesis))
        for place, chunk in enumerate(pair.chunks):
            style = f"underline {_COLOURS[place % len(_COLOURS)]}"
            premise.stylize(style, *chunk.premise)
            hypothesis.stylize(style, *chunk.hypothesis)
        verdict = Text.assemble((answer.label, "bold"), "  ", printable(answer.reason))
        lines = [Text("P  ") + premise, Text("H  ") + hypothesis, verdict]
        with console.capture() as shown:
            if number:
                console.print()
            console.print(*lines, sep="\n")
        yield shown.get()


def tabulate(
    given: GivenPairs, pairs: list[ChunkedPair], answers: list[Judgement], nested: bool
) -> Columns:
    """A row for each pair. Its chunks are a list of records if `nested`, and otherwise text."""
    columns = {
        "id": given.ids,
        "premise": [pair.premise for pair in pairs],
        "hypothesis": [pair.hypothesis for pair in pairs],
        "gold": given.labels,
        "answer": [answer.label for answer in answers],
        "reason": [answer.reason for answer in answers],
        "chunks": [
            list(map(asdict, pair.chunks)) if nested else "; ".join(map(_spelt, pair.chunks))
            for pair in pairs
        ],
    }
    return {name: column for name, column in columns.items() if column is not None}


def _spelt(chunk: Chunk) -> str:
    return "{} {}-{} {}-{}".format(chunk.rule, *chunk.premise, *chunk.hypothesis)


def score(given: GivenPairs, answers: list[Judgement]) -> dict[str, float]:
    """Against the input's labels or chunks, if it has any."""
    if given.labels:
        names = [f"entailment_{name}" for name in ("precision", "recall", "accuracy")]
        return evaluate(given.labels, [answer.label for answer in answers], *names)
    if given.chunks and any(given.chunks):
        names = [f"chunk_{name}" for name in ("precision", "recall", "f1")]
        return evaluate(given.chunks, [answer.chunks for answer in answers], *names)
    return {}
