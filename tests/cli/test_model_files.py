"""Model files in awkward places, and loaded again and again."""

import tempfile

import jufa
from jufa.data import read_frames
from jufa.estimators import RoleLabeler


def test_a_chinese_path_works_and_loading_leaves_no_files(samples, tmp_path, monkeypatch):
    (folder := tmp_path / "临时 文件").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    frames = read_frames(samples / "frames.conllu")[:6]
    labeler = RoleLabeler(structure="chain", max_iter=3).fit(frames)  # trained by CRFsuite
    jufa.save(labeler, path := folder / "我的 模型.jufa")
    for _ in range(5):
        assert jufa.load(path).predict(frames) == labeler.predict(frames)
    assert list(folder.iterdir()) == [path]
