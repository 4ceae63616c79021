"""Score an analyzer or a neural parser for its card.

python -m jufa.experiments.bundled.scores DATA [--model FILE] [--subset dev]
"""

import csv
from pathlib import Path
from typing import Any

from sklearn.pipeline import Pipeline

from ... import data
from ...estimators import evaluate
from ...estimators.storage.persistence import load
from ..scripts import run_script

CLAUSES = Path(__file__).parents[1] / "datasets" / "clauses.model-labelled.tsv"
METRICS = ("words", "upos", "uas", "las")


def has_clause(tree: Any, agent: str, verb: str, patient: str) -> bool:
    """Whether the verb is the root, with the agent as its subject and the patient as its object."""

    def names(word: int, wanted: str) -> bool:  # the two may be cut differently
        return tree.words[word] in wanted or wanted in tree.words[word]

    def attached(wanted: str, *relations: str) -> bool:
        arcs = zip(range(len(tree)), tree.heads, tree.relations, strict=True)
        return any(h == root + 1 and r in relations and names(w, wanted) for w, h, r in arcs)

    root = tree.heads.index(0)
    has_patient = attached(patient, "obj", "obl:patient", "nsubj:pass")
    return names(root, verb) and attached(agent, "nsubj") and has_patient


def main(folder: Path, model: str = "analyzer", subset: str = "test") -> None:
    whole = load(model)
    from_words = whole[1:] if isinstance(whole, Pipeline) else whole
    corpora = {
        f"GSD {subset}, traditional": data.fetch_ud_chinese_gsd(subset, data_home=folder).data,
        f"GSD {subset}, simplified": data.fetch_ud_chinese_gsdsimp(subset, data_home=folder).data,
    }
    if subset == "test":
        corpora["HK"] = data.fetch_ud_chinese_hk(data_home=folder).data
        corpora["CFL"] = data.fetch_ud_chinese_cfl(data_home=folder).data
    print("| Test | Words | UPOS | UAS | LAS | From gold words: UPOS | UAS | LAS |")
    print("|---" * 8 + "|")
    for name, gold in corpora.items():
        raw = evaluate(gold, whole.predict([sentence.text for sentence in gold]), *METRICS)
        given = evaluate(gold, from_words.predict([s.words for s in gold]), *METRICS[1:])
        print(f"| {name} |", *(f"{100 * x:.2f} |" for x in (*raw.values(), *given.values())))
    if subset == "test":
        _, *rows = csv.reader(CLAUSES.read_text("utf-8").splitlines(), delimiter="\t")
        trees = whole.predict([text for text, *_ in rows])
        wrong = [row[0] for row, t in zip(rows, trees, strict=True) if not has_clause(t, *row[1:])]
        print(f"\nClauses right: {len(rows) - len(wrong)} of {len(rows)}. Wrong:", *wrong)


if __name__ == "__main__":
    run_script(main)
