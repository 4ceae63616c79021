import numba
import numpy as np

from jufa.features.templates.kernel import Encoded, row_of, word_count

BATCH = Encoded.pad(np.arange(10, 15, dtype=np.uint32)[:, None], np.array([0, 2, 2, 5]))


def words_of(batch):
    sentences = map(batch.sentence, range(batch.n_sentences()))
    return [[s[row_of(word + 1), 0] for word in range(word_count(s))] for s in sentences]


def test_a_batch_gives_its_sentences_back():
    assert words_of(BATCH) == [[10, 11], [], [12, 13, 14]]
    assert BATCH.lengths().tolist() == [2, 0, 3]
    assert BATCH.spans() == [(0, 2), (2, 2), (2, 5)]
    assert words_of(BATCH.cut([[(0, 2)], [], [(0, 1), (1, 3)]])) == [[10, 11], [12], [13, 14]]
    assert words_of(Encoded.concatenate([BATCH, BATCH])) == 2 * words_of(BATCH)


def test_kernels_call_the_same_methods():
    def read(batch):
        last = batch.n_sentences() - 1
        return batch.n_words(), batch.span(last).start, batch.sentence(last)[row_of(1), 0]

    assert numba.njit(read)(BATCH) == read(BATCH) == (5, 2, 12)
