"""Wang, Li, Yin, Liu and Li's experiment on dependency features, and the default labeler's score.

python -m jufa.experiments.papers.roles DATA
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Annotated, Any, Literal

import pandas as pd
import typer

from ...data import Frame, Role, read_frames
from ...data.files import write_whole
from ...estimators import Metric, RoleLabeler
from ...estimators.metrics.roles import count_roles
from ...estimators.roles.parsing import parse_frames
from ...features import PAPER_TEMPLATES, ROLE_TEMPLATES
from ..scripts import run_script
from ..study.reports.formats import format_frame
from ..study.results import Results
from ..study.study import Study

MEANS = {"mP": "roles_precision", "mR": "roles_recall", "mF": "roles"}
ROWS = (
    *("words and tags", "parent", "parent relation", "parent with its relation"),
    *("child", "child relation", "child with its relation", "all"),
)
LENGTHS = {"1": range(1, 2), "2-3": range(2, 4), "4-6": range(4, 7), "7+": range(7, 1000)}
FIGURES = {"nodes": ("parent", "child"), "relations": ("parent relation", "child relation")}


def make_study(frames: Sequence[Frame], metrics: Any, **options: Any) -> Study:
    """Five folds that keep a text together, and spread each lexical unit evenly."""
    return Study(
        frames, metrics=metrics, stratify=lambda frame: (frame.name, frame.word), **options
    )


def best_of_rows(results: Results) -> dict[str, str]:
    """For each kind of feature, the best of its three windows by mF."""
    means = results.table("mF", test="overlap").set_index("system")["score"]
    return {row: str(means.iloc[3 * n : 3 * n + 3].idxmax()) for n, row in enumerate(ROWS)}


def template_table(results: Results, best: dict[str, str]) -> pd.DataFrame:
    """The paper's Table 3, with its test of fold intervals and with paired randomization."""
    means = results.table(test="overlap").pivot(index="system", columns="metric", values="score")
    table = pd.DataFrame({"features": list(best), "best": list(best.values())})
    for name in MEANS:
        table[name] = [f"{100 * means[name][system]:.1f}" for system in best.values()]
    table["mF by window"] = [
        " / ".join(f"{100 * means['mF'][f'T{3 * row + window}']:.1f}" for window in (1, 2, 3))
        for row in range(len(ROWS))
    ]
    for test in ("overlap", "randomization"):
        verdicts = results.table("mF", test=test).set_index("system")["verdict"].fillna("")
        table[test] = [verdicts[system] for system in best.values()]
    return table


def length_table(results: Results, best: dict[str, str]) -> pd.DataFrame:
    """F1 by a role's length in words."""
    rows = []
    for row, system in best.items():
        held_out = results.predictions(system)
        for label, lengths in LENGTHS.items():
            metric = Metric(partial(count_roles, partial(_if_length_in, lengths)))
            rows.append((row, label, metric(held_out["gold"], held_out["predicted"])))
    return pd.DataFrame(rows, columns=["system", "words in the role", "f1"])


def _if_length_in(lengths: range, role: Role) -> Role | None:
    return role if role.end - role.start in lengths else None


def findings(results: Results, best: dict[str, str], lengths: pd.DataFrame) -> Iterator[str]:
    """Each of the paper's findings, by the direction of our differences."""
    means = 100 * results.table("mF", test="overlap").set_index("system")["score"]
    gain = {row: means[system] - means[best[ROWS[0]]] for row, system in best.items()}
    single = ("parent", "parent relation", "child", "child relation")
    by_length = 100 * lengths.pivot(index="system", columns="words in the role", values="f1")
    long_gain = by_length.loc["child relation"] - by_length.loc[ROWS[0]]
    claims = {
        "Dependency features help": gain["all"] > 0,
        "Child relations help most": max(single, key=gain.__getitem__) == "child relation",
        "Child relations give about 3 points (2 to 4)": 2 <= gain["child relation"] <= 4,
        "Relations beat words": all(gain[f"{n} relation"] > gain[n] for n in ("parent", "child")),
        "The parent word beats the child word": gain["parent"] > gain["child"],
        "Long roles gain most from child relations": long_gain["7+"] == long_gain.max() > 0,
    }
    return (
        f"- {claim}: {'holds' if holds else 'does not hold'}" for claim, holds in claims.items()
    )


def write_plots(lengths: pd.DataFrame, folder: Path) -> None:
    """The paper's Figures 1 and 2."""
    from ..study.reports.plots import plot_errors

    for name, rows in FIGURES.items():
        shown = lengths.loc[lengths["system"].isin([ROWS[0], *rows])]
        with write_whole(folder / f"roles-by-length-{name}.svg") as file:
            file.write(plot_errors(shown, "words in the role"))


def run_paper(frames: list[Frame], structure: str, plots: Path | None, **options: Any) -> None:
    # Every frame is in every training fold, so the back-off is unused and one epoch will do.
    labeler = partial(RoleLabeler, per_frame=True, max_iter=40, epochs=1, hash_bits=12)
    systems = {name: labeler(structure=structure, templates=name) for name in PAPER_TEMPLATES}
    study = make_study(frames, MEANS, **options)
    baseline = study.compare({name: systems[name] for name in ("T1", "T2", "T3")})
    strongest = baseline.table("mF", test="overlap").set_index("system")["score"].idxmax()
    results = study.compare(systems, baseline=str(strongest))
    best = best_of_rows(results)
    lengths = length_table(results, best)
    wide = (100 * lengths.pivot(index="system", columns="words in the role", values="f1")).round(1)
    print(f"**{len(frames)} targets of {len({frame.name for frame in frames})} frames**\n")
    print(format_frame(template_table(results, best), "markdown"))
    print(format_frame(wide.loc[list(best)].astype(str).reset_index(), "markdown"))
    print(*findings(results, best, lengths), sep="\n")
    if plots is not None:
        write_plots(lengths, plots)


def main(
    data: Annotated[Path, typer.Argument(help="The folder that has cfn/dev.bes.conllu.")],
    only: Literal["default", "paper"] | None = None,
    structure: Literal["tree", "chain"] = "tree",
    least: Annotated[int, typer.Option(help="The targets that a frame must have.")] = 20,
    plots: Annotated[
        Path | None, typer.Option(help="A folder for the plots by role length.")
    ] = None,
    jobs: Annotated[int | None, typer.Option("--jobs", "-j")] = None,
    cache: Annotated[Path | None, typer.Option(help="A folder for finished folds.")] = None,
) -> None:
    """Cross-validate role labelers on CFN."""
    if plots is not None:
        plots.mkdir(parents=True, exist_ok=True)
    frames = parse_frames(read_frames(data / "cfn" / "dev.bes.conllu"))
    options = {"n_jobs": jobs, "cache": cache, "verbose": True}
    if only != "paper":
        study = make_study(frames, ["roles", "role_spans"], **options)
        flat = RoleLabeler(templates=ROLE_TEMPLATES.without("path", "head", "edges"))
        results = study.compare({"default": RoleLabeler(), "without path, head and edges": flat})
        print(results.render("markdown"), flush=True)
    if only != "default":
        sizes = Counter(frame.name for frame in frames)
        common = [frame for frame in frames if sizes[frame.name] >= least]
        run_paper(common, structure, plots, **options)


if __name__ == "__main__":
    run_script(main)
