from collections import Counter

import pytest
from sklearn.ensemble import ExtraTreesClassifier
from sklearn.pipeline import make_pipeline
from study_toys import Dying, Passer, Tracked, Voter, votes

from jufa.data import InputError
from jufa.experiments import FoldError, Study

TIMES = ["fit_seconds", "predict_seconds"]


@pytest.fixture(scope="module")
def address():
    distributed = pytest.importorskip("distributed")
    options = {"threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with distributed.LocalCluster(n_workers=2, **options) as cluster:
        yield cluster.scheduler_address


def table(**options):
    X, y = votes()
    forests = {n: make_pipeline(Passer(), ExtraTreesClassifier(n, max_depth=1)) for n in (1, 2)}
    return Study(X, y, seeds=2, cv=3, **options).compare(forests).table().drop(columns=TIMES)


def test_processes_change_nothing():
    assert table(n_jobs=2).equals(table())


def test_a_cluster_changes_nothing(address):
    assert table(scheduler=address).equals(table())


def test_each_worker_gets_the_corpus_once(address, tmp_path):
    X, y = votes()
    X = [Tracked(X[0]), *X[1:].tolist()]
    X[0].log = str(tmp_path / "log")
    results = Study(X, y, scheduler=address).ablate(Voter(), "forward", parameter="rules")
    assert results.selected == ["good"]
    assert list(Counter((tmp_path / "log").read_text().split()).values()) == [1, 1]


def test_a_failure_on_a_worker_is_an_error(address):
    with pytest.raises(FoldError, match="of 'Voter' failed: TypeError"):
        Study(*votes(), scheduler=address).cross_validate(Voter(rules=3))


def test_a_malformed_address_is_refused():
    pytest.importorskip("distributed")
    with pytest.raises(InputError, match="Cannot use the scheduler"):
        Study(*votes(), scheduler="nonsense://").cross_validate(Voter())


def test_a_study_outlives_a_worker(address, tmp_path):
    dying = Dying(["fair"], note=str(tmp_path / "died"))
    results = Study(*votes(), scheduler=address).cross_validate(dying)
    assert (tmp_path / "died").exists()
    expected = Study(*votes()).cross_validate(Voter(["fair"]))
    assert results.predictions().equals(expected.predictions())
