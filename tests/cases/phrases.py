from jufa.estimators import C45Forest, N1N2Classifier
from jufa.experiments.datasets.phrases import load_phrases
from jufa.features import N1N2Features


def _phrases():
    table = load_phrases().query("split == 'train'").groupby("label").head(8)
    return list(zip(table["n1"], table["n2"], strict=True)), table["label"].tolist()


def case_N1N2Classifier():
    return N1N2Classifier(n_estimators=5), *_phrases()


def case_C45Forest():
    pairs, labels = _phrases()
    return C45Forest(5), N1N2Features().transform(pairs).tolist(), labels
