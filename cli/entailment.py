"""The pairs of sentences that `jufa entail` reads, and its answers as text, a table and scores."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import NamedTuple

from rich.console import Console
from rich.text import Text

from ..data.display.tables import Columns
from ..data.display.terminal import printable
from ..data.errors import InputError, unknown_name
from ..data.files import StrPath, line_error
from ..data.formats.brat import brat_paths, read_brat
from ..data.formats.conll import iter_numbered_conllu
from ..data.formats.entailment_pairs import ENTAILMENT_LABELS
from ..data.formats.places import Place
from ..data.formats.registry import suffix_format
from ..data.schemes.foreign import read_labels
from ..data.types.chunk import Chunk, ChunkedPair, Judgement
from ..data.types.pairs import Pair
from ..estimators.entailment.chunker import EntailmentChunker
from ..estimators.entailment.guards import GUARDS
from ..estimators.entailment.rules import RULES
from ..estimators.metrics.scoring import evaluate
from .inputs import Inputs
from .models import open_analyzer
from .pairs import PairColumns, pair_chunks
from .streams import check_output

_COLOURS = ("green", "magenta", "cyan", "yellow")


class Judged(NamedTuple):
    """A chunk of the input, with its answers."""

    given: PairColumns  # BRAT adds "chunks"
    pairs: list[ChunkedPair]
    answers: list[Judgement]


class Judge:
    """Answers each chunk, and keeps what the scores need."""

    def __init__(self, chunker: EntailmentChunker) -> None:
        self.chunker = chunker
        self.labels: list[tuple[str, str]] = []  # the gold and the answer
        self.chunks: list[tuple[Sequence[Chunk], Sequence[Chunk]]] = []

    def __call__(self, given: PairColumns) -> Judged:
        answers = self.chunker.explain(given["pair"])
        labels = zip(given.get("gold", ()), (answer.label for answer in answers), strict=False)
        self.labels += [(gold, answer) for gold, answer in labels if gold]
        chunks = [answer.chunks for answer in answers]
        self.chunks += zip(given.get("chunks", ()), chunks, strict=False)
        return Judged(given, with_chunks(given, chunks), answers)

    def scores(self) -> dict[str, float]:
        """Against the input's labels or chunks, if it has any."""
        if self.labels:
            names = [f"entailment_{name}" for name in ("precision", "recall", "accuracy")]
            gold, found = zip(*self.labels, strict=True)
        elif any(gold for gold, _ in self.chunks):
            names = [f"chunk_{name}" for name in ("precision", "recall", "f1")]
            gold, found = zip(*self.chunks, strict=True)
        else:
            return {}
        return evaluate(gold, found, *names)


def with_chunks(given: PairColumns, chunks: Iterable[Sequence[Chunk]]) -> list[ChunkedPair]:
    texts = [getattr(member, "surface", member) for pair in given["pair"] for member in pair]
    return list(map(ChunkedPair, texts[::2], texts[1::2], map(tuple, chunks), strict=True))


def check_outputs(output: Path | None, form: str, inputs: Inputs, model: str | None) -> None:
    """`check_output`, for both files if the output is BRAT."""
    if form == "brat" and (output is None or str(output) == "-"):
        raise InputError("BRAT is two files. Name one with -o, as in -o chunks.ann.")
    for path in brat_paths(output) if output and form == "brat" else [output]:
        check_output(path, [*(inputs.sources or ()), *brat_files(inputs), model])


def build_chunker(
    without: list[str], synonyms: str, model: str | None, jobs: int
) -> EntailmentChunker:
    for name in without:
        if name not in RULES | GUARDS:
            raise unknown_name("rule or guard", name, RULES | GUARDS)
    analyzer = open_analyzer(model, jobs=jobs) if model or jobs > 1 else None
    rules, guards = ([name for name in known if name not in without] for known in (RULES, GUARDS))
    return EntailmentChunker(rules=rules, guards=guards, synonyms=synonyms, analyzer=analyzer)


def brat_files(inputs: Inputs) -> list[Path]:
    """The .txt and the .ann of each input, if the input is BRAT."""
    is_brat = [(inputs.format or suffix_format(path)) == "brat" for path in inputs.paths]
    if any(is_brat) and not all(is_brat):
        raise InputError("The files of -i must be all BRAT, or none.")
    if any(is_brat) and "-" in inputs.paths:
        raise InputError("BRAT is two files. Name one with -i, as in -i gold.ann.")
    return [file for path in inputs.paths if any(is_brat) for file in brat_paths(path)]


def read_pairs(inputs: Inputs, columns: Sequence[str], jobs: int) -> Iterator[PairColumns]:
    """The pairs of -i or standard input, in chunks."""
    if inputs.reads == "conllu":
        for path in inputs.paths:
            trees = _iter_tree_pairs(path, inputs.encoding)
            for pairs in inputs.chunks(trees, lambda pair: sum(map(len, pair)), jobs):
                yield _with_file({"pair": pairs}, inputs.file_of(path))
    elif brat_files(inputs):
        for path in inputs.paths:
            gold = read_brat(path, encoding=inputs.encoding)
            pairs = [(pair.premise, pair.hypothesis) for pair in gold]
            chunks = [pair.chunks for pair in gold]
            yield _with_file({"pair": pairs, "chunks": chunks}, inputs.file_of(path))
    else:
        yield from pair_chunks(inputs, columns, ENTAILMENT_LABELS, jobs)


def _iter_tree_pairs(path: StrPath, encoding: str) -> Iterator[Pair]:
    trees = iter_numbered_conllu(path, encoding=encoding)
    for line, premise in trees:
        if (hypothesis := next(trees, None)) is None:
            raise line_error(path, line, "the last sentence; each premise needs its hypothesis.")
        for place, tree in ((line, premise), hypothesis):
            try:
                if tree.heads and tree.relations:
                    read_labels(tree)
            except InputError as error:
                raise line_error(path, place, str(error)) from None
        yield premise, hypothesis[1]


def _with_file(given: PairColumns, file: str | None) -> PairColumns:
    return given | {"file": [file] * len(given["pair"])} if file else given


def with_places(judged: Iterable[Judged]) -> Iterator[tuple[ChunkedPair, Judgement, Place]]:
    for given, pairs, answers in judged:
        places = (Place(0, id) for id in given.get("id", [None] * len(pairs)))
        yield from zip(pairs, answers, places, strict=True)


def iter_shown(judged: Iterable[Judged], coloured: bool) -> Iterator[str]:
    """A chunk has one colour in both sentences. Text is never read as markup."""
    console = Console(soft_wrap=True, highlight=False, color_system="auto" if coloured else None)
    for number, (pair, answer, source) in enumerate(with_places(judged)):
        premise = Text(printable(pair.premise))
        hypothesis = Text(printable(pair.hypothesis))
        for place, chunk in enumerate(pair.chunks):
            style = f"underline {_COLOURS[place % len(_COLOURS)]}"
            premise.stylize(style, *chunk.premise)
            hypothesis.stylize(style, *chunk.hypothesis)
        verdict = Text.assemble((answer.label, "bold"), "  ", printable(answer.reason))
        lines = [Text("P  ") + premise, Text("H  ") + hypothesis, verdict]
        with console.capture() as shown:
            console.print(*lines, sep="\n")
        yield ("\n" if number else "") + source.heading() + shown.get()


def tabulate(
    given: PairColumns, pairs: list[ChunkedPair], answers: Sequence[Judgement] = (), *, nested: bool
) -> Columns:
    """A row for each pair. Its chunks are a list of records if `nested`, and otherwise text."""
    columns = {
        "id": given.get("id"),
        "file": given.get("file"),
        "premise": [pair.premise for pair in pairs],
        "hypothesis": [pair.hypothesis for pair in pairs],
        "gold": given.get("gold"),
        "answer": [answer.label for answer in answers] or None,
        "reason": [answer.reason for answer in answers] or None,
        "chunks": [
            list(map(asdict, pair.chunks)) if nested else "; ".join(map(_spelt, pair.chunks))
            for pair in pairs
        ],
    }
    return {name: column for name, column in columns.items() if column is not None}


def _spelt(chunk: Chunk) -> str:
    return "{} {}-{} {}-{}".format(chunk.rule or chunk.type, *chunk.premise, *chunk.hypothesis)
