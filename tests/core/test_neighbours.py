import zlib

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from reqlint.progress import silent
from reqlint.settings import Thresholds
from reqlint.similarity import neighbours
from reqlint.similarity.encoder import SCALE
from reqlint.similarity.neighbours import TRAITS, NeighbourTable

# Few dimensions and few values, so that lists are full and ties are common.
VECTORS = np.random.default_rng(0).choice([-40, 100, 120], (60, 16)).astype(np.int8)
TEXTS = st.sets(st.integers(0, 59).map(str), min_size=1, max_size=60)


def is_scenario(text):
    return int(text) % 2 == 0


def embed(texts):
    traits = [
        (int(text), zlib.crc32(text.encode()), int(text) % 3 == 0, is_scenario(text))
        for text in texts
    ]
    return VECTORS[list(map(int, texts))], np.array(traits, TRAITS)


def table_after(*revisions):
    table = NeighbourTable(Thresholds())
    for texts in revisions:
        table.update(texts, embed, silent)
        reloaded = NeighbourTable(Thresholds())
        reloaded.loads(table.dumps())
        table = reloaded
    return table


def contents(table):
    return {text: table.nearest(text) for text in table.texts}, set(
        map(frozenset, table.candidates())
    )


@given(st.lists(TEXTS, min_size=2, max_size=4))
def test_updates_end_with_the_table_of_a_fresh_build(revisions):
    assert contents(table_after(*revisions)) == contents(table_after(revisions[-1]))


def test_the_size_of_the_blocks_changes_nothing(monkeypatch):
    texts = set(map(str, range(60)))
    whole = contents(table_after(texts))
    monkeypatch.setattr(neighbours, "BLOCK", 7)
    assert contents(table_after(texts)) == whole
    assert (
        contents(table_after(set(map(str, range(40))), set(map(str, range(5, 50))), texts)) == whole
    )


def test_the_nearest_is_that_of_the_full_matrix():
    table = table_after(set(map(str, range(60))))
    scores = VECTORS.astype(int) @ VECTORS.T.astype(int) / SCALE**2
    np.fill_diagonal(scores, 0)
    for row, best in enumerate(scores.max(axis=1)):
        nearest = [score for _, score in table.nearest(str(row))[:1]]
        assert nearest == ([min(1, best)] if best >= Thresholds().floor else [])


def test_scenarios_take_no_requirements_place():
    table = table_after(set(map(str, range(60))))
    candidates = set(map(frozenset, table.candidates()))
    for text in (text for text in table.texts if not is_scenario(text)):
        requirements = [other for other, _ in table.nearest(text) if not is_scenario(other)]
        assert all({text, other} in candidates for other in requirements[:3])


def test_the_later_places_need_more_than_the_floor():
    def candidates(floor):
        table = NeighbourTable(Thresholds(floor=floor, close=1))
        table.update(set(map(str, range(1, 60, 2))), embed, silent)
        return table, set(map(frozenset, table.candidates()))

    table, chosen = candidates(0.65)
    nearest = {frozenset((a, b)) for a in table.texts for b, _ in table.nearest(a)[:3]}
    scores = {frozenset((a, b)): score for a in table.texts for b, score in table.nearest(a)}
    assert nearest <= chosen < candidates(0.1)[1]
    assert all(scores[pair] >= 0.85 for pair in chosen - nearest)


def test_abandoned_work_leaves_the_table_as_it_was():
    table = table_after({"1", "2", "3"})
    before = contents(table)

    def interrupt(*_):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        table.update({"2", "3", "4"}, embed, interrupt)
    assert contents(table) == before


def test_a_close_opposite_enters_a_list_that_is_full_of_closer_texts():
    def embed_crowd(texts):
        vectors = [[100] * 15 + [-40 if text == "0" else 100] for text in texts]
        traits = [(int(text), int(text), text == "0", False) for text in texts]
        return np.array(vectors, np.int8), np.array(traits, TRAITS)

    table, crowd = NeighbourTable(Thresholds()), set(map(str, range(1, 40)))
    for texts in (crowd, crowd | {"0"}):
        table.update(texts, embed_crowd, silent)
    assert all("0" in dict(table.nearest(text)) for text in crowd)
