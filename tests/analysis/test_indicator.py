import numpy as np
import pytest

from crosscut_analysis.indicator import IndicatorTable
from crosscut_analysis.work import Cancelled, Progress


@pytest.mark.parametrize("seed", range(12))
def test_packed_table_equals_the_dense_one(seed):
    random = np.random.default_rng(seed)
    people = int(random.choice([3, 200, 70_000 if seed < 3 else 900]))
    sizes = random.choice([1, 2, 3, 6, 11, 60], random.integers(1, 9)).tolist()
    codes = [random.integers(size, size=people) for size in sizes]
    dense = np.hstack([np.eye(size)[answers] for size, answers in zip(sizes, codes, strict=True)]) / len(sizes)
    weights, rows = random.random(people), np.arange(0, people, 2)
    table, matrix = IndicatorTable(codes, sizes), random.normal(size=(sum(sizes), 3))

    moments = table.moments(weights, rows)

    assert moments.mean == pytest.approx(np.average(dense[rows], 0, weights[rows]))
    expected = np.cov(dense[rows].T, aweights=weights[rows], ddof=0)
    np.testing.assert_allclose(moments.covariance, np.atleast_2d(expected), atol=1e-12)
    np.testing.assert_allclose(table.project(moments.mean, matrix), (dense - moments.mean) @ matrix, atol=1e-12)


def test_cancelling_skips_the_tasks_that_remain():
    progress, done = Progress(threads=1), []

    def work(task):
        done.append(task)
        progress.cancel()

    with pytest.raises(Cancelled):
        progress.map("Working", work, range(100))
    assert done == [0]
