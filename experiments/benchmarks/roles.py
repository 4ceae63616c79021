"""`RoleLabeler.predict` against plain sklearn-crfsuite on feature dictionaries.

python -m jufa.experiments.benchmarks.roles DATA
"""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import Any

import sklearn_crfsuite

from ...data import Frame, read_frames
from ...estimators import RoleLabeler
from ...estimators.roles.crf import role_tags
from ...estimators.roles.parsing import parse_frames
from ...features.attributes.roles import Contexts
from ...features.attributes.window import Windows
from ...features.templates.language import Atom, Template, parse_template
from ..scripts import run_script
from .timing import cpu_seconds

_BUCKETS = [0, 1, 2, 3, 4, 5, 6, 6, 8, 8, 8] + [11] * 5 + [16] * 9 + [25]  # of `distance`


def dictionaries(frames: Sequence[Frame], templates: Sequence[Template]) -> list[list[dict]]:
    """A feature dictionary for each word, built a column at a time, as quick Python would."""
    contexts = Contexts(Windows(frames))
    atoms = {atom for template in templates for atom in template.atoms}
    columns = {}
    for name in {atom.name for atom in atoms if atom.function == "word"}:
        column = contexts[name]
        text = column.codes.tobytes().decode("utf-32-le")
        spans = zip(column.starts.tolist(), column.ends.tolist(), strict=True)
        columns[name] = [text[a:b] for a, b in spans]
    keys, found = [f"t{number}" for number in range(len(templates))], []
    targets = contexts.windows.targets.tolist()
    for target, (a, b) in zip(targets, pairwise(contexts.bounds.tolist()), strict=True):
        steps = range(-target, b - a - target)
        values = {atom: _values(atom, columns.get(atom.name, [])[a:b], steps) for atom in atoms}
        joined = [map("|".join, zip(*map(values.get, t.atoms), strict=True)) for t in templates]  # type: ignore[arg-type]
        found.append([dict(zip(keys, row, strict=True)) for row in zip(*joined, strict=True)])
    return found


def _values(atom: Atom, column: list[str], steps: range) -> list[str]:
    """`steps` has each word's signed distance from the target."""
    if atom.function == "word" and atom.roles == ("this",):
        reach = abs(atom.offset)
        padded = ["<start>"] * reach + column + ["<end>"] * reach
        start = reach + atom.offset
        return padded[start : start + len(steps)]
    if atom.function == "word":
        return [column[-steps.start]] * len(steps)
    farthest = {"measure": 0, "direction": 1, "distance": len(_BUCKETS) - 1}[atom.function]
    return [str(_BUCKETS[min(abs(step), farthest)] * (1 if step > 0 else -1)) for step in steps]


def fit_plain(labeler: RoleLabeler, frames: Sequence[Frame]) -> Callable[[Sequence[Frame]], Any]:
    """A CRF for each frame; or, for a shared labeler, one that finds boundaries and names none."""
    templates = [t for t in map(parse_template, labeler.check_templates().flat()) if not t.prefix]
    key = (lambda frame: frame.name) if labeler.per_frame else (lambda _: None)
    crfs = {}
    for name in set(map(key, frames)):
        own = [frame for frame in frames if key(frame) == name]
        windows = Windows(own)
        tags = [
            [f"{role if labeler.per_frame else bool(role)}/{place}" for role, place in tagged]
            for tagged in map(role_tags, windows.roles, windows.lengths, strict=True)
        ]
        crf = sklearn_crfsuite.CRF(
            c2=labeler.l2, max_iterations=labeler.max_iter, all_possible_transitions=True
        )
        crfs[name] = crf.fit(dictionaries(own, templates), tags)
    return lambda test: [
        crfs[key(frame)].predict_single(words)
        for frame, words in zip(test, dictionaries(test, templates), strict=True)
    ]


def main(data: Path) -> None:
    """Time role labelling on parsed CFN frames. DATA has cfn/dev.bes.conllu."""
    frames = read_frames(data / "cfn" / "dev.bes.conllu")
    sizes = Counter(frame.name for frame in frames)
    frames = parse_frames([frame for frame in frames if sizes[frame.name] >= 20])
    labelers = {
        name: RoleLabeler(structure="chain", per_frame=True, templates=name, max_iter=10)
        for name in ("T3", "T16", "T24")
    } | {"default": RoleLabeler(max_iter=10)}
    print("templates\ttargets/s\tsklearn-crfsuite\tratio")
    for name, labeler in labelers.items():
        ours = cpu_seconds(partial(labeler.fit(frames[::2]).predict, frames), rounds=3)
        theirs = cpu_seconds(partial(fit_plain(labeler, frames[::2]), frames), rounds=3)
        print(f"{name}\t{len(frames) / ours:.0f}\t{len(frames) / theirs:.0f}\t{theirs / ours:.1f}")


if __name__ == "__main__":
    run_script(main)
