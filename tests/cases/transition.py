from pathlib import Path

from jufa.data import read_conllu
from jufa.estimators import TransitionParser

SAMPLES = Path(__file__).parents[1] / "samples"


def case_TransitionParser():
    gold = read_conllu(SAMPLES / "train.conllu")[:24]
    return TransitionParser(beam=4, epochs=3, hash_bits=16), gold, None
