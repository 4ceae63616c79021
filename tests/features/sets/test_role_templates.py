from itertools import pairwise

from jufa.features import PAPER_TEMPLATES


def test_the_papers_templates():
    assert list(PAPER_TEMPLATES) == [f"T{number}" for number in range(1, 25)]
    added = {n: set(t) - set(PAPER_TEMPLATES["T1"]) for n, t in PAPER_TEMPLATES.items()}
    assert [added[name] for name in ("T4", "T7", "T13", "T16")] == [
        {"parent"},
        {"parent_relation"},
        {"child"},
        {"child_relation"},
    ]
    assert added["T24"] == set().union(*added.values())
    windows = [set(PAPER_TEMPLATES[name].flat()) for name in ("T7", "T8", "T9")]
    assert all(narrow < wide for narrow, wide in pairwise(windows))
    assert "this[-3].relation" in windows[2] - windows[1]
