"""The analyzer against spaCy, and the default parser against UDPipe 1."""

from collections.abc import Iterator
from importlib import import_module
from pathlib import Path

from ...data import Sentence, fetch_ud_chinese_gsd, iter_text
from ...estimators import MSTParser, evaluate
from ...estimators.storage.persistence import load
from .timing import JUFA, pinned, race, run_python
from .udpipe import UDPipe

Row = tuple[str, str, str, float]  # what, ours, theirs, and how many times faster ours is

SENTENCE = "她把窗户打开了。"
_SPACY = "import spacy; nlp = spacy.load('zh_core_web_sm', exclude=['ner'])"


def analyzer_rows(raw: Path, folder: Path) -> Iterator[Row]:
    texts = [sentence.surface for _, sentence in iter_text(raw)]
    sample, analyzer = texts[:: len(texts) // 4000 + 1], load()
    nlp = import_module("spacy").load("zh_core_web_sm", exclude=["ner"])
    size, whole = sum(map(len, sample)), sum(map(len, texts))
    with pinned(1):
        ours, theirs = race(lambda: analyzer.predict(sample), lambda: list(nlp.pipe(sample)))
        speeds = (f"{size / cost.seconds:,.0f} characters/s" for cost in (ours, theirs))
        yield (
            "Raw text through `predict`, against spaCy",
            next(speeds),
            next(speeds),
            theirs.seconds / ours.seconds,
        )

        parse = ["parse", "-i", raw.resolve(), "-o"]
        one = run_python(folder, JUFA, [*parse, "one"])
        speed = f"{whole / one.seconds:,.0f} characters/s, {one.megabytes:.0f} MB"
        yield (
            "`jufa parse`, file to file, against `predict`",
            speed,
            "",
            whole / one.seconds / (size / ours.seconds),
        )

        short = run_python(folder, JUFA, ["parse", SENTENCE], rounds=5)
        spacy = run_python(folder, f"{_SPACY}; nlp({SENTENCE!r})", rounds=5)
        costs = (f"{cost.seconds:.2f} s, {cost.megabytes:.0f} MB" for cost in (short, spacy))
        yield (
            "One sentence in a new process, against spaCy",
            next(costs),
            next(costs),
            spacy.seconds / short.seconds,
        )

        first = run_python(folder, JUFA, ["parse", SENTENCE], NUMBA_CACHE_DIR=str(folder / "empty"))
        yield "The first run, which compiles", f"{first.seconds:.1f} s", "", 0
    with pinned(2):
        two = run_python(folder, JUFA, [*parse, "two", "-j", "2"])
    if (folder / "one").read_bytes() != (folder / "two").read_bytes():
        raise AssertionError("-j 2 changed the output.")
    yield (
        "`jufa parse -j 2`, against one core",
        f"{whole / two.seconds:,.0f} characters/s",
        "",
        one.seconds / two.seconds,
    )


def tenfold_rows(raw: Path, folder: Path) -> Iterator[Row]:
    (folder / "tenfold").write_bytes(raw.read_bytes() * 10)
    with pinned(1):
        one, ten = (
            run_python(folder, JUFA, ["parse", "-i", p, "-o", "out"])
            for p in (raw.resolve(), "tenfold")
        )
    costs = (f"{cost.seconds:.0f} s, {cost.megabytes:.0f} MB" for cost in (ten, one))
    yield (
        "`jufa parse` on ten copies, against one, for each character",
        next(costs),
        next(costs),
        10 * one.seconds / ten.seconds,
    )


def parser_rows(data: Path, udpipe: UDPipe, udpipe_fit_seconds: float) -> Iterator[Row]:
    train, test = (fetch_ud_chinese_gsd(name, data_home=data).data for name in ("train", "test"))
    parser, words = MSTParser().fit(train[:9]), sum(map(len, test))
    with pinned(1):
        (fit,) = race(lambda: parser.fit(train), rounds=2)
        ours, theirs = race(lambda: parser.predict(test), udpipe.timed_part(test), rounds=5)
        shown = (
            "{:,.0f} words/s, UAS {uas:.2%}, LAS {las:.2%}".format(
                words / cost.seconds, **evaluate(test, model.predict(test))
            )
            for cost, model in ((ours, parser), (theirs, udpipe))
        )
        yield (
            "`MSTParser()` from gold tags, against UDPipe 1",
            next(shown),
            next(shown),
            theirs.seconds / ours.seconds,
        )
        yield (
            "Fitting it",
            f"{fit.seconds:.1f} s, {fit.megabytes:.0f} MB",
            f"{udpipe_fit_seconds:.0f} s (given)",
            udpipe_fit_seconds / fit.seconds,
        )

        short, long = (recut(test, length) for length in (25, 1000))
        costs = race(lambda: parser.predict(short), lambda: parser.predict(long))
        each = [
            1e6 * cost.seconds / sum(map(len, X))
            for cost, X in zip(costs, (short, long), strict=True)
        ]
        yield (
            "Sentences of 1,000 words, against 25",
            f"{each[1]:.1f} µs a word",
            f"{each[0]:.1f} µs a word",
            each[0] / each[1],
        )
    with pinned(2):
        one, two = race(
            *(lambda n=n: parser.set_params(n_jobs=n).predict(test * 30) for n in (1, 2))
        )
    yield (
        "`MSTParser(n_jobs=2)`, against one core",
        f"{30 * words / two.seconds:,.0f} words/s",
        "",
        one.seconds / two.seconds,
    )


def recut(sentences: list[Sentence], length: int) -> list[Sentence]:
    """The same tagged words, in sentences of one length."""
    layers = {
        name: [v for s in sentences for v in getattr(s, name)] for name in ("words", "upos", "xpos")
    }
    starts = range(0, len(layers["words"]) - length + 1, length)
    return [
        Sentence().replace(**{n: v[start : start + length] for n, v in layers.items()})
        for start in starts
    ]
