from pathlib import Path

from jufa.data import read_frames
from jufa.estimators import RoleLabeler


def case_RoleLabeler():
    frames = read_frames(Path(__file__).parents[1] / "samples" / "frames.conllu")
    return RoleLabeler(epochs=3, hash_bits=14), frames, None
