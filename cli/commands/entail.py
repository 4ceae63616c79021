import csv
import json
import sys
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import IO, Annotated, Any, Literal, NamedTuple

import typer

from ...data.entailment.chunk import ChunkedPair, Judgement
from ...data.errors import InputError, unknown_name
from ...data.sentence import Sentence
from .. import options

_INPUTS = {".ann": "brat", ".conllu": "conllu", ".conll": "conllu"}
_OUTPUTS = {".ann": "brat", ".tsv": "tsv", ".csv": "csv"}
_COLOURS = ("green", "magenta", "cyan", "yellow")


class _Input(NamedTuple):
    pairs: Sequence[tuple[Any, Any]]
    ids: Sequence[str] | None = None
    labels: Sequence[str] | None = None
    chunks: Sequence[Any] | None = None


def entail(
    premise: Annotated[
        str | None, typer.Argument(help="Without it, -i or standard input is read.")
    ] = None,
    hypothesis: Annotated[str | None, typer.Argument(help="What may follow from it.")] = None,
    source: options.Input = None,
    output: options.Output = None,
    format: Annotated[
        Literal["pairs", "brat", "conllu"] | None,
        typer.Option(
            "--from",
            help="pairs: TSV, CSV or JSON Lines. brat: an .ann file and its .txt. conllu: UD or "
            "LTP trees, each premise before its hypothesis. By default the suffix decides.",
        ),
    ] = None,
    to: Annotated[
        Literal["text", "tsv", "csv", "jsonl", "brat", "svg", "html"] | None,
        typer.Option(help="By default as -o ends, or else text for one pair and TSV for a file."),
    ] = None,
    without: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Switch off a rule or a guard.")
    ] = None,
    synonyms: Annotated[
        Literal["none", "forms", "all"], typer.Option(help="Which Cilin synonyms may be swapped.")
    ] = "forms",
    model: options.Model = None,
    jobs: options.Jobs = 1,
    encoding: options.Encoding = "utf-8",
) -> None:
    """Say whether a hypothesis follows from a premise by syntax, and show the chunks.

    Gold labels or BRAT chunks in the input are scored on standard error.
    """
    from ...data.entailment.brat import brat_paths, write_brat
    from ...data.pictures.drawing import iter_pictures
    from ..render import PICTURES, choose_form
    from ..streams import check_output, open_output, to_terminal

    is_text = to_terminal(output) or premise is not None
    usual = _OUTPUTS.get(Path(output or "").suffix.lower(), "text" if is_text else "tsv")
    writes = choose_form(to, output, usual)
    reads = format or _INPUTS.get(Path(source or "").suffix.lower(), "pairs")
    if writes == "brat" and output is None:
        raise InputError("BRAT is two files. Name one with -o, as in -o chunks.ann.")
    if output is not None and source is not None:
        sources = list(map(str, brat_paths(source))) if reads == "brat" else [source]
        for path in brat_paths(output) if writes == "brat" else [output]:
            check_output(path, sources)
    chunker = _build(without or [], synonyms, model, jobs)
    given = _read(premise, hypothesis, source, reads, encoding)
    answers = chunker.explain(given.pairs)
    texts = [s.surface if isinstance(s, Sentence) else s for pair in given.pairs for s in pair]
    pairs = list(map(ChunkedPair, texts[::2], texts[1::2], (answer.chunks for answer in answers)))
    if output is not None and writes == "brat":
        write_brat(pairs, output)
    else:
        with open_output(output) as file:
            if writes == "text":
                _show(file, pairs, answers)
            elif writes in PICTURES:
                file.writelines(iter_pictures(writes, pairs))
            else:
                _tabulate(file, writes, given, pairs, answers)
    _score(given, answers)


def _build(without: list[str], synonyms: str, model: str | None, jobs: int) -> Any:
    from ...estimators.entailment.chunker import EntailmentChunker
    from ...estimators.entailment.guards import GUARDS
    from ...estimators.entailment.rules import RULES
    from ..models import open_analyzer, set_everywhere

    for name in without:
        if name not in RULES | GUARDS:
            raise unknown_name("rule or guard", name, RULES | GUARDS)
    analyzer = None
    if model is not None or jobs > 1:
        set_everywhere(analyzer := open_analyzer(model), n_jobs=jobs)
    rules, guards = ([name for name in known if name not in without] for known in (RULES, GUARDS))
    return EntailmentChunker(rules=rules, guards=guards, synonyms=synonyms, analyzer=analyzer)


def _read(
    premise: str | None, hypothesis: str | None, source: str | None, format: str, encoding: str
) -> _Input:
    from ...data.conll import read_conllu
    from ...data.entailment.brat import read_brat
    from ...data.entailment.pairs import read_entailment_pairs

    if premise is not None:
        if source is not None or not (premise.strip() and (hypothesis or "").strip()):
            raise InputError("Give either a premise and a hypothesis, or a file with -i.")
        if any("\udc80" <= character <= "\udcff" for character in f"{premise}{hypothesis}"):
            raise InputError("The text is not in this locale's encoding. Use -i and --encoding.")
        return _Input([(premise, hypothesis)])
    if format == "pairs":
        table = read_entailment_pairs(source or "-", encoding)
        return _Input(table.pairs, table.ids, table.labels)
    if format == "conllu":
        trees = read_conllu(source or "-", encoding=encoding)
        if len(trees) % 2:
            raise InputError(f"Found {len(trees)} sentences; each premise needs its hypothesis.")
        return _Input(list(zip(trees[::2], trees[1::2], strict=True)))
    if source is None:
        raise InputError("BRAT is two files. Name one with -i, as in -i gold.ann.")
    gold = read_brat(source, encoding=encoding)
    return _Input([(p.premise, p.hypothesis) for p in gold], chunks=[p.chunks for p in gold])


def _show(file: IO[str], pairs: list[ChunkedPair], answers: list[Judgement]) -> None:
    """A chunk has one colour in both sentences. Text is never read as markup."""
    from rich.console import Console
    from rich.text import Text

    def printable(text: str) -> Text:
        return Text("".join(c if c.isprintable() else " " for c in text))

    console = Console(file=file, soft_wrap=True, highlight=False)
    for number, (pair, answer) in enumerate(zip(pairs, answers, strict=True)):
        premise, hypothesis = printable(pair.premise), printable(pair.hypothesis)
        for place, chunk in enumerate(pair.chunks):
            style = f"underline {_COLOURS[place % len(_COLOURS)]}"
            premise.stylize(style, *chunk.premise)
            hypothesis.stylize(style, *chunk.hypothesis)
        verdict = Text.assemble((answer.label, "bold"), "  ", printable(answer.reason))
        lines = [Text("P  ") + premise, Text("H  ") + hypothesis, verdict]
        console.print(*[""] * bool(number), *lines, sep="\n")


def _tabulate(
    file: IO[str], to: str, given: _Input, pairs: list[ChunkedPair], answers: list[Judgement]
) -> None:
    from ...data.tables import inert

    writer = csv.writer(file, delimiter="," if to == "csv" else "\t", lineterminator="\n")
    for number, (pair, answer) in enumerate(zip(pairs, answers, strict=True)):
        row: dict[str, Any] = {"id": given.ids[number]} if given.ids else {}
        row |= {"premise": pair.premise, "hypothesis": pair.hypothesis}
        row |= {"gold": given.labels[number]} if given.labels else {}
        row |= {"answer": answer.label, "reason": answer.reason}
        if to == "jsonl":
            row["chunks"] = list(map(asdict, pair.chunks))
            print(json.dumps(row, ensure_ascii=False), file=file)
            continue
        row["chunks"] = "; ".join(
            "{} {}-{} {}-{}".format(c.rule, *c.premise, *c.hypothesis) for c in pair.chunks
        )
        if not number:
            writer.writerow(row)
        writer.writerow(
            inert(" ".join(cell.splitlines()).replace("\t", " ")) for cell in row.values()
        )


def _score(given: _Input, answers: list[Judgement]) -> None:
    from ...estimators.metrics import evaluate

    if given.labels:
        names = [f"entailment_{name}" for name in ("precision", "recall", "accuracy")]
        scores = evaluate(given.labels, [answer.label for answer in answers], *names)
    elif given.chunks and any(given.chunks):
        names = [f"chunk_{name}" for name in ("precision", "recall", "f1")]
        scores = evaluate(given.chunks, [answer.chunks for answer in answers], *names)
    else:
        return
    sys.stderr.writelines(f"{name}\t{100 * score:.2f}\n" for name, score in scores.items())
