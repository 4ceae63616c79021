from pathlib import Path

from jufa.data import read_trees
from jufa.estimators import PCFGParser, ShiftReduceParser

TREES = Path(__file__).parents[1] / "samples" / "trees.mrg"


def case_PCFGParser():
    return PCFGParser(), read_trees(TREES), None


def case_ShiftReduceParser():
    return ShiftReduceParser(beam=4, epochs=3, hash_bits=16), read_trees(TREES), None
