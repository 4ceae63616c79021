import pytest

from jufa.estimators import RoleLabeler


@pytest.fixture(
    scope="session",
    params=[("spans", False), ("chain", False), ("tree", False), ("chain", True), ("tree", True)],
    ids=str,
)
def labeler(request, frames):
    structure, per_frame = request.param
    return RoleLabeler(structure=structure, per_frame=per_frame, hash_bits=16).fit(frames[:24])
