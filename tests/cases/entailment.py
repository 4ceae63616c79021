from jufa.estimators import EntailmentChunker
from jufa.experiments.datasets.entailment import load_entailment


def case_EntailmentChunker():
    pairs = load_entailment("tune")[::12]
    X = [(pair.premise, pair.hypothesis) for pair in pairs]
    return EntailmentChunker(), X, [pair.label for pair in pairs]
