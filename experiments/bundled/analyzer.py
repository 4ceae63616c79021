"""Build the bundled analyzer: train a teacher, label raw text with it, and train the student.

    python -m jufa.experiments.bundled.analyzer DATA WORK

DATA holds the three treebanks and raw/. WORK keeps the teacher, its checkpoints and its trees, so
a run that was stopped goes on from where it was.
"""

import heapq
import random
from collections.abc import Iterable, Iterator
from itertools import accumulate
from pathlib import Path

from ...data import Sentence
from ...data.schemes.clauses import label_arguments, label_clauses
from ...data.schemes.conversion import FINAL_RULES, rewrite
from ...data.schemes.words import join_bound_stems, join_numbers, join_set_phrases
from ...data.types.sentence import unchecked
from ...estimators import NeuralParser
from ...estimators.storage.persistence import BUNDLED_FOLDER, load, save
from ..datasets.treebanks import load_genres, load_treebanks
from ..distillation.augmentation import with_new_dates, with_new_names
from ..distillation.labelling import iter_labelled, iter_raw
from ..distillation.student import default_student, fit_student
from ..scripts import run_script

CHARACTERS = 15_100_000
GOLD_WEIGHT = 5


def train_teacher(data: Path, work: Path) -> NeuralParser:
    """Two epochs on the treebanks, and three more with the trees written for its errors."""
    treebanks = load_treebanks(data)
    teacher = NeuralParser(precision="bfloat16", checkpoint=work / "checkpoints", verbose=True)
    teacher.set_params(epochs=2).fit(treebanks)
    teacher.set_params(epochs=3, warm_start=True).fit(treebanks + 2 * load_genres())
    return teacher.set_params(precision="int8")


def balanced_text(files: Iterable[Path], characters: int) -> Iterator[str]:
    """Random sentences, with as many characters from each file as from any other that has them."""
    genres = []
    for file in sorted(files):
        texts = list(iter_raw(file))
        random.Random(0).shuffle(texts)
        genres.append(zip(accumulate(map(len, texts)), texts, strict=True))
    for _, text in heapq.merge(*genres):
        if characters <= 0:
            return
        characters -= len(text)
        yield text


def tidy(tree: Sentence) -> Sentence:
    """A teacher's tree, made to keep the scheme's rules."""
    rules = (join_numbers, join_bound_stems, join_set_phrases, label_clauses, label_arguments)
    return rewrite(unchecked(tree, comments=None, misc=None), (*rules, *FINAL_RULES))


def augment(trees: list[Sentence]) -> list[Sentence]:
    chance = random.Random(0)
    names = with_new_names(trees, len(trees) // 5, chance)
    return [*names, *with_new_dates(trees, len(trees) // 200, chance)]


def build(data: Path, work: Path, output: Path = BUNDLED_FOLDER / "ud.jufa") -> None:
    teacher = work / "teacher.jufa"
    if not teacher.exists():
        save(train_teacher(data, work), teacher)
    texts = balanced_text((data / "raw").glob("*.txt"), CHARACTERS)
    taught = list(map(tidy, iter_labelled(load(teacher), texts, work / "trees", verbose=True)))
    taught += augment(taught)
    gold = load_treebanks(data) + load_genres()
    student = default_student(verbose=True).set_params(mstparser__hash_bits=25)
    fit_student(student, gold, taught, GOLD_WEIGHT)
    for _, step in student.steps:
        step.set_params(verbose=False).shrink(steps=2, least=1.5)
    save(student, output)


if __name__ == "__main__":
    run_script(build)
