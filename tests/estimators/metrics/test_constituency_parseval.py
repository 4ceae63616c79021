import pytest

from jufa.data import InputError, Tree
from jufa.estimators import evaluate
from jufa.estimators.metrics.table import get_metric

GOLD = "(S (NP (N 她)) (VP (V 喜欢) (VP (V 跳) (NP (N 芭蕾)))))"
WRONG = "(S (NP (N 她)) (VP (VP (V 喜欢) (V 跳)) (XP (N 芭蕾))))"


@pytest.mark.parametrize(
    ("gold", "found", "counts"),
    [
        (GOLD, WRONG, (3, 5, 5)),
        (GOLD, f"(TOP {GOLD})", (5, 5, 5)),
        ("(NP (N 茶))", "(NP (V 茶))", (1, 1, 1)),  # tags are not brackets
        ("(NP-SBJ=1 (N 茶))", "(NP (N 茶))", (1, 1, 1)),
        ("(PRT (R up))", "(ADVP (R up))", (1, 1, 1)),
        ("(NP (NP (N 茶)))", "(NP (N 茶))", (1, 2, 1)),  # repeats count
        ("(S (NP (-NONE- *)) (VP (V 走)))", "(S (VP (V 走)))", (2, 2, 2)),
        ("(S (VP (V 走)) (PU 。))", "(S (VP (V 走) (X (PU 。))))", (2, 2, 2)),
        ("(S (VP (V go)) (. .))", "(S (VP (V go) (N .)))", (2, 2, 2)),  # by the gold's tags
        ("(S (NP (N 北京) (N 大学)) (V 好))", "(S (NP (N 北京大学)) (V 好))", (2, 2, 2)),
        ("(S (NP (N 茶)) (V 好))", "(FALLBACK (NP (N 茶)) (V 好))", (1, 2, 2)),
    ],
)
def test_evalb_conventions(gold, found, counts):
    assert (
        tuple(get_metric("parseval").counts([Tree.parse(gold)], [Tree.parse(found)])[0]) == counts
    )


def test_each_metric():
    gold = [Tree.parse(GOLD), Tree.parse("(NP (NP (N 茶)))"), Tree.parse("(NP (N 茶))")]
    found = [Tree.parse(WRONG), gold[2], gold[2]]
    wanted = {
        "parseval": 10 / 15,
        "parseval_precision": 5 / 7,
        "parseval_recall": 5 / 8,
        "parseval_unlabelled": 12 / 15,
        "parseval_exact": 1 / 3,
        "parseval_no_crossing": 2 / 3,
    }
    assert evaluate(gold, found, *wanted) == pytest.approx(wanted)


def test_other_words_are_an_error():
    with pytest.raises(InputError, match="Cannot score sample 0"):
        evaluate([Tree.parse(GOLD)], [Tree.parse("(NP (N 茶))")], "parseval")
