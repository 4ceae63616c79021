"""Every estimator, reader, writer and command, on one sample, a usual batch and ten times that."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from ... import data, estimators
from ...estimators.storage.persistence import load
from ..datasets.phrases import NOUNS, load_phrases
from .peers import recut
from .timing import JUFA, Cost, race, run_python

USUAL = 300  # samples
SIZES = (1, USUAL, 10 * USUAL)
LENGTHS = (10, 25, 100, 1000)  # words

Row = tuple[str, list[Cost]]


def load_samples(folder: Path) -> dict[str, Any]:
    """Real samples of each kind, as many as the largest size."""
    phrases = load_phrases().sample(frac=1, random_state=0)
    pairs = data.read_entailment_pairs(folder / "cnli" / "cnli_dev_1.0.txt")
    kinds = {
        "sentences": data.fetch_ud_chinese_gsd("train", data_home=folder).data,
        "trees": data.read_trees(folder / "sinica" / "parsed"),
        "frames": data.read_frames(folder / "up2_chinese" / "zh_gsd-up-train.conllup"),
        "nouns": phrases[NOUNS].to_numpy().tolist(),
        "classes": phrases["label"].tolist(),
        "pairs": pairs.pairs,
    }
    return {kind: (list(found) * SIZES[-1])[: SIZES[-1]] for kind, found in kinds.items()}


def _over_sizes(work: Callable[[int], Any], sizes: tuple[int, ...] = SIZES) -> list[Cost]:
    work(sizes[0])  # compiles, and loads word lists
    return race(*(lambda size=size: work(size) for size in sizes), rounds=1)


def estimator_rows(samples: dict[str, Any]) -> Iterator[Row]:
    sentences, trees = samples["sentences"], samples["trees"]
    cases = [
        (estimators.Segmenter(), sentences, None),
        (estimators.Tagger(), sentences, None),
        (estimators.MSTParser(), sentences, None),
        (estimators.TransitionParser(), sentences, None),
        (estimators.PCFGParser(), trees, None),
        (estimators.ShiftReduceParser(), trees, None),
        (estimators.RoleLabeler(), samples["frames"], None),
        (estimators.N1N2Classifier(), samples["nouns"], samples["classes"]),
    ]
    for model, X, y in cases:
        name = type(model).__name__
        fit = lambda n, model=model, X=X, y=y: model.fit(X[:n], y and y[:n])  # noqa: E731
        yield f"{name}.fit", _over_sizes(fit)
        yield f"{name}.predict", _over_sizes(lambda n, model=model, X=X: model.predict(X[:n]))
    analyzer, chunker = load(), estimators.EntailmentChunker()
    yield (
        "analyzer.predict",
        _over_sizes(lambda n: analyzer.predict([s.text for s in sentences[:n]])),
    )
    yield "EntailmentChunker.predict", _over_sizes(lambda n: chunker.predict(samples["pairs"][:n]))


def neural_rows(samples: dict[str, Any]) -> Iterator[Row]:
    model, X = estimators.NeuralParser(encoder="bilstm", epochs=1), samples["sentences"]
    yield "NeuralParser.fit (BiLSTM, an epoch)", _over_sizes(lambda n: model.fit(X[:n]))
    yield "NeuralParser.predict", _over_sizes(lambda n: model.predict(X[:n]))


def format_rows(samples: dict[str, Any], folder: Path) -> Iterator[Row]:
    """It leaves the files that `command_rows` reads."""
    formats: list[tuple[str, Any, Any]] = [
        ("sentences", data.write_conllu, data.read_conllu),
        ("trees", data.write_trees, data.read_trees),
        ("frames", data.write_frames, data.read_frames),
        ("pairs", _write_pairs, data.read_pairs),
        ("nouns", _write_pairs, None),
    ]
    for kind, write, read in formats:
        costs = _over_sizes(lambda n, k=kind, w=write: w(samples[k][:n], folder / f"{k}{n}"))
        if write is not _write_pairs:
            yield write.__name__, costs
        if read is not None:
            yield read.__name__, _over_sizes(lambda n, k=kind, r=read: r(folder / f"{k}{n}"))
    for size in SIZES:
        texts = (sentence.text + "\n" for sentence in samples["sentences"][:size])
        (folder / f"text{size}").write_text("".join(texts), "utf-8")
    yield "iter_text", _over_sizes(lambda n: list(data.iter_text(folder / f"text{n}")))


def _write_pairs(pairs: list[Any], path: Path) -> None:
    path.write_text("".join(f"{first}\t{second}\n" for first, second in pairs), "utf-8")


def command_rows(folder: Path) -> Iterator[Row]:
    studied = "-e tagger --dev sentences{n} --no-cache"
    commands = [
        "parse -i text{n}",
        "evaluate sentences{n}",
        "roles -i text{n}",
        "n1n2 --from pairs -i nouns{n}",
        "entail -i pairs{n}",
        "explain --strongest -i text{n}",
        "train sentences{n} -o model",
        f"cv sentences{USUAL} {studied}",
        f"ablate sentences{USUAL} {studied}",
        "self-train sentences1 --teacher analyzer --raw text{n} --cache trees -o model",
        "similarity 汽车 轿车",
    ]
    for command in commands:
        sizes = SIZES if "{n}" in command else SIZES[:1]
        costs = [run_python(folder, JUFA, command.format(n=size).split()) for size in sizes]
        yield f"jufa {command.split()[0]}", costs


def length_rows(samples: dict[str, Any]) -> Iterator[tuple[str, list[float]]]:
    """Microseconds a word, for the same words in sentences of each length."""
    gold, analyzer = samples["sentences"][:USUAL], load()
    models = {
        "analyzer": analyzer,
        "MSTParser": estimators.MSTParser().fit(gold),
        "TransitionParser": estimators.TransitionParser().fit(gold),
    }
    for name, model in models.items():
        batches = [recut(gold, length) for length in LENGTHS]
        inputs = [[s.surface for s in X] if model is analyzer else X for X in batches]
        costs = race(*(lambda X=X, model=model: model.predict(X) for X in inputs))
        yield (
            name,
            [1e6 * c.seconds / sum(map(len, X)) for c, X in zip(costs, batches, strict=True)],
        )
