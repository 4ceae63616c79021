import pytest
from udtools import udeval

from jufa.data import InputError, Sentence, write_conllu
from jufa.estimators import evaluate, scorers


@pytest.mark.parametrize("first_step", [0, 1])
def test_agrees_with_the_official_scorer(small_analyzer, dev, tmp_path, first_step):
    predicted = small_analyzer[first_step:].predict(dev)
    treebanks = []
    for name, sentences in (("gold", dev), ("system", predicted)):
        write_conllu(sentences, tmp_path / name)
        treebanks.append(udeval.load_conllu_file(str(tmp_path / name)))
    official = udeval.evaluate(*treebanks)
    names = ["Words", "UPOS", "XPOS", "UAS", "LAS"]
    ours = evaluate(dev, predicted, *names)
    assert ours == pytest.approx({name: official[name].f1 for name in names})
    assert ours["LAS"] < ours["UAS"] < 1 and (ours["Words"] < 1) == (first_step == 0)


def test_each_metric_on_a_worked_example():
    words = ["我", "喝", "茶", "。"]
    gold = Sentence(words=words, heads=[2, 0, 2, 2], relations=["nsubj", "root", "obj", "punct"])
    close = gold.replace(heads=[2, 0, 2, 3], relations=["nsubj:pass", "root", "obl", "punct"])
    far = gold.replace(heads=[2, 3, 0, 3], relations=["nsubj", "dep", "root", "punct"])
    expected = {"uas": 4 / 8, "las": 3 / 8, "da": 3 / 6, "ra": 1 / 2, "cm": 0}
    expected |= {"uas_nopunct": 4 / 6, "las_nopunct": 3 / 6, "da_nopunct": 3 / 4, "cm_nopunct": 0.5}
    assert evaluate([gold, gold], [close, far], *expected) == pytest.approx(expected)


def test_sample_weight(small_analyzer, dev):
    parser = small_analyzer[-1]
    weighted = parser.score(dev, sample_weight=[1] * 5 + [0] * (len(dev) - 5))
    assert weighted == parser.score(dev[:5]) != parser.score(dev)


def test_errors_name_the_sample_or_the_nearest_metric():
    with pytest.raises(InputError, match="sample 1"):
        evaluate([["好"], ["我"]], [["好"], ["你"]], "words")
    with pytest.raises(InputError, match="Did you mean 'las'"):
        scorers("lass")
