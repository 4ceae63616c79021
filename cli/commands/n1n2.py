import csv
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from .. import options

Columns = dict[str, Any]  # by header; "n1" and "n2" are always there

_FORMATS = {".csv": "pairs", ".tsv": "pairs", ".jsonl": "pairs", ".conllu": "conllu"}
_TABLE_ROW = re.compile(r"[^\t,;。]{1,20}([\t,;][^\t,;。]{0,20})+")


def n1n2(
    text: Annotated[
        str | None,
        typer.Argument(help="A noun, or running text. Without it, -i or standard input is read."),
    ] = None,
    second: Annotated[str | None, typer.Argument(help="The noun that follows the first.")] = None,
    source: options.Input = None,
    output: options.Output = None,
    format: Annotated[
        Literal["pairs", "text", "lines", "words", "conllu"] | None,
        typer.Option(
            "--from",
            help="pairs: a table, the default for .csv, .tsv and .jsonl. The others are "
            "searched for pairs, and are as in jufa parse.",
        ),
    ] = None,
    to: Annotated[
        Literal["tsv", "csv"] | None, typer.Option(help="By default tsv, unless -o ends in .csv.")
    ] = None,
    model: options.Model = None,
    jobs: options.Jobs = 1,
    encoding: options.Encoding = "utf-8",
) -> None:
    """Label two nouns, a table of pairs, or a text's pairs: 定中, 并列, 复指 or 主谓."""
    from ...data.errors import InputError
    from ...data.tables import inert
    from ...estimators import N1N2Classifier
    from ...estimators.persistence import load
    from ...estimators.phrases.summary import summarize
    from ..streams import check_output, open_output

    if output is not None:
        check_output(output, [source] if source else [])
    chosen = format or _FORMATS.get(Path(source or "").suffix.lower())
    if second is not None:
        if source or not (text and text.strip() and second.strip()):
            raise InputError(
                "Give either two nouns, as in: jufa n1n2 木头 桌子, or a file with -i."
            )
        batches = [{"n1": [text], "n2": [second]}]
    elif chosen == "pairs":
        if text is not None:
            raise InputError("A table comes from -i or standard input. One pair is two arguments.")
        batches = [_read_table(source or "-", encoding)]
    else:
        batches = _search(text, source, chosen, encoding, jobs)
    if not isinstance(classifier := load(model or "n1n2"), N1N2Classifier):
        raise InputError(f"{model} is a {type(classifier).__name__}, not an N1N2Classifier.")
    commas = to == "csv" or (not to and output is not None and output.suffix.lower() == ".csv")
    with open_output(output) as file:
        writer = csv.writer(file, delimiter="," if commas else "\t", lineterminator="\n")
        for number, columns in enumerate(batches):
            shares = classifier.predict_proba(list(zip(columns["n1"], columns["n2"], strict=True)))
            columns["relation"] = classifier.classes_[shares.argmax(1)].tolist()
            columns["probability"] = [f"{share:.2f}" for share in shares.max(1)]
            if number == 0:
                writer.writerow(columns)
            cells = (map(inert, map(str, column)) for column in columns.values())
            writer.writerows(zip(*cells, strict=True))
            file.flush()
            if "gold" in columns:
                print(summarize(columns["gold"], columns["relation"]), file=sys.stderr)


def _read_table(source: str, encoding: str) -> Columns:
    from ...estimators.phrases.relations import read_phrases

    table = read_phrases(source, encoding)
    first, second = zip(*table.pairs, strict=True)
    columns = {"id": table.ids, "n1": first, "n2": second, "gold": table.labels}
    return {name: column for name, column in columns.items() if column}


def _search(
    text: str | None, source: str | None, format: str | None, encoding: str, jobs: int
) -> Iterator[Columns]:
    """The pairs in each chunk of running text. CoNLL-U that has trees is not parsed again."""
    from ...data.errors import InputError
    from ...estimators.phrases.relations import find_phrases
    from ..models import open_analyzer, set_everywhere
    from ..streams import iter_chunks

    analyzer = open_analyzer(None, "words" if format in ("words", "conllu") else "text")
    set_everywhere(analyzer, n_jobs=jobs)
    total = 0
    for number, chunk in enumerate(iter_chunks(text, source, format or "text", encoding)):
        lines, sentences = zip(*chunk, strict=True)
        rows = sum(bool(_TABLE_ROW.fullmatch(sentence.surface)) for sentence in sentences)
        if number == 0 and format is None and text is None and 2 * rows > len(sentences):
            raise InputError("This looks like a table. Add --from pairs, or else --from text.")
        if not all(s.upos and s.heads and s.relations for s in sentences):
            sentences = analyzer.predict(sentences)
        found = [
            (n, *pair) for n, s in zip(lines, sentences, strict=True) for pair in find_phrases(s)
        ]
        total += len(found)
        yield {name: [row[n] for row in found] for n, name in enumerate(("line", "n1", "n2"))}
    if not total:
        print(
            "jufa: found no two nouns that form a phrase. One pair is two arguments.",
            file=sys.stderr,
        )
