"""Score a role labeler for its card.

python -m jufa.experiments.bundled.role_scores DATA [--model FILE]
"""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from ...data import Frame
from ...data.types.sentence import Span, word_spans
from ...estimators import RoleLabeler
from ...estimators.storage.persistence import load
from ..datasets.roles import Marked, load_roles_check
from ..datasets.semeval import AGENTS, PATIENTS, Link, iter_graphs, overlap
from ..scripts import run_script

# The labels of SemEval's that A0 and A1 may stand for.
_MAY_BE = {
    "A0": {*AGENTS, "Exp", "Poss"},
    "A1": {*PATIENTS, "Exp", "Belg", "Clas", "Datv", "Orig", "Cons"},
}
_LEVELS = (0, 0.5, 0.7, 0.8, 0.9, 1)


class Claim(NamedTuple):
    """A predicted A0 or A1, in characters."""

    verb: Span
    span: Span
    name: str
    confidence: float

    def covers(self, link: Link) -> bool:
        """Whether its verb overlaps the link's head, and its span holds the dependent's end."""
        return overlap(self.verb, link.head) and self.span[0] < link.dependent[1] <= self.span[1]


def from_verb(link: Link) -> Link:
    """Without the label's d for a clause, or its r for a relative clause, whose arc is reversed."""
    if link.label.startswith("r"):
        return link._replace(head=link.dependent, dependent=link.head, label=link.label[1:])
    return link._replace(label=link.label.removeprefix("d"))


def iter_claims(frames: Sequence[Frame]) -> Iterator[Claim]:
    for frame in frames:
        spans = word_spans(frame.sentence.require("words"))
        for role in frame.known_roles:
            if role.name in _MAY_BE:
                span = spans[role.start][0], spans[role.end - 1][1]
                yield Claim(spans[frame.target], span, role.name, role.confidence or 0)


def judge(labeler: RoleLabeler, path: Path) -> tuple[pd.DataFrame, float]:
    """Each A0 and A1 found in a SemEval-2016 file, with whether it is right; and the recall."""
    texts, graphs = zip(*iter_graphs(path), strict=True)
    outcomes = []
    recalled = []
    for links, frames in zip(graphs, labeler.analyze(list(texts)), strict=True):
        claims = list(iter_claims(frames))
        for claim in claims:
            labels = {link.label for link in map(from_verb, links) if claim.covers(link)}
            outcomes.append((claim.confidence, bool(labels & _MAY_BE[claim.name])))
        for link in links:
            if link.is_core:
                name = "A0" if link.label in AGENTS else "A1"
                recalled.append(any(c.name == name and c.covers(link) for c in claims))
    return pd.DataFrame(outcomes, columns=["confidence", "right"]), float(np.mean(recalled))


def is_right(marked: Marked, frames: Sequence[Frame]) -> bool:
    """Whether a predicate that overlaps the target has exactly the marked A0 and A1."""
    claims = (claim for claim in iter_claims(frames) if overlap(claim.verb, marked.target))
    wanted = {(span, name) for span, name in marked.roles.items() if name in _MAY_BE}
    return {(claim.span, claim.name) for claim in claims} == wanted


def print_scores(labeler: RoleLabeler, data: Path) -> None:
    for path in sorted((data / "semeval2016").glob("*.conll")):
        found, recall = judge(labeler, path)
        print(f"{path.stem}: precision {found['right'].mean():.1%}, recall {recall:.1%}")
        levels = found.groupby(pd.cut(found["confidence"], _LEVELS), observed=True)
        print(levels.agg(["mean", "size"]).round(3))
    check = load_roles_check()
    right = map(is_right, check, labeler.analyze([marked.text for marked in check]), strict=True)
    print(f"Short sentences with agent and patient right: {sum(right)} of {len(check)}")


def main(data: Path, model: str = "srl") -> None:
    print_scores(load(model), data)


if __name__ == "__main__":
    run_script(main)
