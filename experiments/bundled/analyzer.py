"""Build the bundled analyzer: train a teacher, label raw text with it, and train the student.

    python -m jufa.experiments.bundled.analyzer DATA WORK

DATA holds ud_chinese_gsd/ and raw/. WORK keeps the teacher, its checkpoints and its trees, so a
run that was stopped goes on from where it was.
"""

from pathlib import Path

from ...data import fetch_ud_chinese_gsd
from ...estimators import NeuralParser
from ...estimators.storage.persistence import BUNDLED_FOLDER, load, save
from ..datasets.everyday import load_everyday
from ..distillation.student import self_train
from ..scripts import run_script

RAW_FILES = ("everyday.txt", "wikipedia.txt")


def build(data: Path, work: Path, output: Path = BUNDLED_FOLDER / "gsd.jufa") -> None:
    gold = fetch_ud_chinese_gsd("train", data_home=data).data + load_everyday()
    teacher = work / "teacher.jufa"
    if not teacher.exists():
        parser = NeuralParser(precision="bfloat16", checkpoint=work / "checkpoints", verbose=True)
        save(parser.fit(gold), teacher)
    raw = [data / "raw" / name for name in RAW_FILES]
    student = self_train(load(teacher), raw, gold, cache=work / "trees", verbose=True)
    for _, step in student.steps:
        step.set_params(verbose=False).shrink()
    save(student, output)


if __name__ == "__main__":
    run_script(build)
