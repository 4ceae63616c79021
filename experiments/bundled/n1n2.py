"""Build the bundled N1+N2 classifier: `python -m jufa.experiments.bundled.n1n2 DATA`."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Any

import jieba
import pandas as pd
import typer
from sklearn.metrics import classification_report

from ...data.files import iter_lines
from ...data.text.folding import fold
from ...estimators import N1N2Classifier
from ...estimators.n1n2.relations import COORDINATE, MODIFIER
from ...estimators.n1n2.summary import summarize
from ...estimators.storage.persistence import BUNDLED_FOLDER, save
from ...features.attributes.vectors import count_vectors
from ...features.transformers.nouns import NounPairs, jieba_tags
from ..datasets.phrases import (
    NOUNS,
    load_phrases,
    read_treebank_pairs,
    weak_pairs,
    without_nouns,
    without_pairs,
)
from ..scripts import run_script

WEIGHTS = {"model-labelled": 1, "reversed": 0.3, "treebank": 0.1, "raw text": 0.03}
MAX_WEAK = 2_000  # pairs of a class
MAX_VECTORS, VECTOR_SIZE = 20_000, 40


def without_titles(treebank: pd.DataFrame) -> pd.DataFrame:
    """Less the pairs like 保罗王子, which UD has as modifier and head and grammars as 复指."""
    cues = NounPairs(treebank[NOUNS]).columns()
    title = cues["title:post_n2"] | cues["title:kin_n2"] | cues["title:address_n2"]
    short = cues["characters:length_n1"] == 1
    name = cues["name:person_tag_n1"] | (cues["name:listed_n1"] < 1) | short
    place = cues["name:place_n1"] | cues["name:place_tag_n1"]
    return treebank.loc[~((treebank["label"] == MODIFIER) & name & title & ~place)]


def noun_vectors(data: Path) -> dict[str, Any]:
    """Vectors from the raw text, for the commonest words that can stand as nouns."""
    lines = (line for path in raw_files(data) for _, line in iter_lines(path))
    tokenizer: Any = jieba.Tokenizer()
    with TemporaryDirectory() as tokenizer.tmp_dir:
        tokens = [token for line in lines for token in tokenizer.cut(fold(line), HMM=False)]
    vectors = count_vectors(tokens, VECTOR_SIZE)
    tagged = zip(vectors, jieba_tags(list(vectors)), strict=True)
    kinds = tuple("ntsfv")  # nouns, times, places, positions, verbs
    nouns = [word for word, tag in tagged if tag.startswith(kinds)]
    return {noun: vectors[noun] for noun in nouns[:MAX_VECTORS]}


def raw_files(data: Path) -> list[Path]:
    return [data / "raw" / name for name in ("everyday.txt", "wikipedia.txt")]


def training_pairs(data: Path, phrases: pd.DataFrame, held_out: pd.DataFrame) -> pd.DataFrame:
    """Every source's pairs with their weights, less the held-out ones in either order."""
    weak = weak_pairs(raw_files(data)).sample(frac=1, random_state=0)
    coordinate = phrases.loc[phrases["label"] == COORDINATE]
    sources = {
        "model-labelled": phrases,
        "reversed": coordinate.rename(columns={"n1": "n2", "n2": "n1"}),
        "treebank": without_titles(read_treebank_pairs(data)),
        "raw text": weak.groupby("label").head(MAX_WEAK),
    }
    table = pd.concat(t.assign(source=name, weight=WEIGHTS[name]) for name, t in sources.items())
    return without_pairs(table.drop_duplicates(NOUNS), held_out)


def train(table: pd.DataFrame, vectors: dict[str, Any]) -> N1N2Classifier:
    model = N1N2Classifier(min_samples_leaf=3, class_weight="balanced")
    return model.fit(table[NOUNS], table["label"], table["weight"], vectors)


def report(title: str, model: N1N2Classifier, test: pd.DataFrame) -> None:
    predicted = model.predict(test[NOUNS])
    print(f"\n{title}: {summarize(test['label'], predicted)}")
    print(classification_report(test["label"], predicted, digits=3))


def main(
    data: Annotated[Path, typer.Argument(help="The folder with the treebanks and raw/.")],
    output: Annotated[Path, typer.Option("--output", "-o")] = BUNDLED_FOLDER / "n1n2.jufa",
) -> None:
    """Train, save and score the bundled N1+N2 classifier."""
    phrases = load_phrases()
    test = phrases.loc[phrases["split"] == "test"]
    table = training_pairs(data, phrases.drop(test.index), test)
    print(pd.crosstab(table["source"], table["label"]))
    vectors = noun_vectors(data)
    save(model := train(table, vectors), output)
    balanced = test.groupby("label").sample(test["label"].value_counts().min(), random_state=0)
    report("Test pairs", model, test)
    report("Balanced", model, balanced)
    report("Those with neither noun in training", model, without_nouns(test, table))
    retrained = train(without_nouns(table, test), vectors)
    report("Balanced, retrained with no test noun", retrained, balanced)
    print(model.group_importances_.round(3).to_string())


if __name__ == "__main__":
    run_script(main)
