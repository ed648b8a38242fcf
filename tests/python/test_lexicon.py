"""The list matcher against a search of every stretch, and the lexicon against the tables."""

import random
import shutil

import numpy as np
import pytest

from clicklex.combiner.training import store_training, train
from clicklex.evaluation.examples import load_examples
from clicklex.lexicon.features import list_evidence
from clicklex.lexicon.lexicon import Lexicon, left_out_group
from clicklex.lexicon.tables import load_lexicon
from clicklex.text.word_table import hash_words
from clicklex.warehouse.connection import open_warehouse
from helpers import rows


def as_rows(matches):
    names = [matches.list_names[number] for number in matches.lists]
    columns = (matches.texts, matches.first_words, matches.word_counts, names, matches.weights)
    return list(zip(*columns, strict=True))


def test_every_overlapping_match_is_found_also_after_storing():
    draw = random.Random(0)

    def words(most):
        return draw.choices(["a", "b", "ab", "é"], k=draw.randint(1, most))

    lists = {name: {" ".join(words(4)): draw.randrange(9) / 8 for _ in range(30)} for name in "xyz"}
    texts = [[], ["a", "unlisted", "b"], *(words(8) for _ in range(200))]
    expected = [
        (number, start, end - start, name, entries[phrase])
        for number, text in enumerate(texts)
        for start in range(len(text))
        for end in range(start + 1, len(text) + 1)
        for name, entries in lists.items()
        if (phrase := " ".join(text[start:end])) in entries
    ]
    lexicon = Lexicon.from_weights(lists)
    assert as_rows(lexicon.match(texts)) == expected
    assert set().union(*lists.values()) <= set(lexicon.keys)
    assert as_rows(Lexicon.from_part(lexicon.to_part()).match(texts)) == expected


def test_a_model_sees_its_own_lists_in_its_own_order():
    lists = {"cities": {"paris": 0.5}, "films": {"paris texas": 1, "paris": 0.25}, "new": {"x": 1}}
    matches = Lexicon.from_weights(lists).match([["paris", "texas", "x"], ["rome"]])
    evidence = list_evidence(matches.in_lists(["films", "gone", "cities"]))
    assert evidence.has_match.tolist() == [[True, False, True], [False] * 3]
    np.testing.assert_equal(evidence.highest_scores[:, :, 0], [[1, np.nan, 0.5], [np.nan] * 3])


def test_words_are_counted_in_each_list():
    lexicon = Lexicon.from_weights({"a": {"tom hanks": 1, "tom cruise": 1}, "b": {"tom": 1}})
    counts = lexicon.words.look_up(hash_words(["tom", "hanks", "meg"]))
    assert counts.tolist() == [[2, 1], [1, 0], [0, 0]]


def test_the_warehouse_s_entries_are_found_with_their_weights(sample_warehouse):
    with open_warehouse(sample_warehouse) as warehouse:
        lexicon = load_lexicon(warehouse)
    entries = rows(sample_warehouse, "select list_name, normalized, weight from phrase_weights")
    for list_name, normalized, weight in entries:
        found = {row[1:4]: row[4] for row in as_rows(lexicon.match([normalized.split()]))}
        assert found[0, len(normalized.split()), list_name] == pytest.approx(weight)
    forms = "select list_name, count(distinct form) from phrase_forms group by 1"
    assert lexicon.sizes() == dict(rows(sample_warehouse, forms))


def test_training_weights_owe_nothing_to_the_utterance_that_they_are_in(sample_warehouse, tmp_path):
    with open_warehouse(shutil.copy(sample_warehouse, tmp_path), write=True) as warehouse:
        store_training(warehouse, train(warehouse, {"films": ("film",)}))
        examples, lexicon = load_examples(warehouse), load_lexicon(warehouse)
        group = [each for each in examples if left_out_group(each.tokens.normalized) == 1]
        ids = [example.utterance_id for example in group]
        without_group = load_lexicon(warehouse, ids, for_training=False)
    texts = [example.tokens.words for example in group]
    assert as_rows(lexicon.match_for_training(texts)) == as_rows(without_group.match(texts))
    assert as_rows(lexicon.match_for_training(texts)) != as_rows(lexicon.match(texts))
    assert set(lexicon.unweighted().match_for_training(texts).weights) == {1}
