from pathlib import Path

import pytest

from jufa.data import read_frames
from jufa.estimators import RoleLabeler


@pytest.fixture(scope="session")
def samples():
    return Path(__file__).parents[1] / "samples"


@pytest.fixture(scope="session")
def frames(samples):
    return read_frames(samples / "frames.conllu")


@pytest.fixture(
    scope="session",
    params=[("spans", False), ("chain", False), ("tree", False), ("chain", True), ("tree", True)],
    ids=str,
)
def labeler(request, frames):
    structure, per_frame = request.param
    return RoleLabeler(structure=structure, per_frame=per_frame, hash_bits=16).fit(frames[:24])
