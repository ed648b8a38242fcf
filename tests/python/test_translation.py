"""The translator's parts, each against arithmetic by hand, brute force or a peer."""

import math
from collections import Counter
from dataclasses import replace
from itertools import combinations, pairwise, permutations

import numpy as np
import pyarrow as pa
import pytest

from clicklex.errors import ClicklexError
from clicklex.text.encoder import Encoder
from clicklex.text.word_table import WordTable
from clicklex.translation import language_training
from clicklex.translation.alignment import UNALIGNED, align
from clicklex.translation.corpus import Corpus
from clicklex.translation.extraction import build_phrase_table
from clicklex.translation.features import NAMES, UNTUNED_WEIGHTS
from clicklex.translation.language_model import BOUNDARY, RARE, log_probability
from clicklex.translation.language_training import train_language_model
from clicklex.translation.margins import fate_margins
from clicklex.translation.mert import Lists, line_search, optimize
from clicklex.translation.metrics import token_f1
from clicklex.translation.sentences import Sentences
from clicklex.translation.symmetrization import symmetrize
from clicklex.translation.tables import TrainingData
from clicklex.translation.training import train
from clicklex.translation.translator import Translator
from clicklex.translation.tuning import HeldOut, tune
from clicklex.translation.word_model import AFTER, BEFORE, COPIED

TEMPLATES = {
    "who directed {}": "{} director",
    "show me the trailer for {}": "{} trailer",
    "i want to make a reservation for dinner in {}": "dinner reservation {}",
    "how long is {}": "{} runtime",
    "tell me about {} please": "{}",
}


def table_of(pairs):
    utterances, queries = zip(*pairs, strict=True)
    return pa.table({"utterance": utterances, "query": queries})


def pairs_about(prefix, count):
    """Names of one to three words, each in one template."""
    names = [" ".join(f"{prefix}{n}{part}" for part in "abc"[: 1 + n % 3]) for n in range(count)]
    templates = list(TEMPLATES.items())
    return [
        tuple(side.format(name) for side in templates[n % len(templates)])
        for n, name in enumerate(names)
    ]


def trained_on(pairs, encoder=None):
    table = table_of(pairs)
    return train(TrainingData.of_pairs(table, WordTable.of([], [])), encoder)


@pytest.fixture(scope="module")
def training():
    return trained_on(pairs_about("old", 200))


@pytest.fixture(scope="module")
def translator(training):
    return training.translator


def link_sets(corpus, links):
    return [
        {(i, j) for i, bits in enumerate(links[a:b].tolist()) for j in range(31) if bits >> j & 1}
        for a, b in pairwise(corpus.sources.starts)
    ]


def aligned(pairs):
    corpus = Corpus.of(table_of(pairs))
    links = symmetrize(corpus.sources.starts, corpus.targets.starts, *align(corpus))
    return link_sets(corpus, links)


def test_alignment_links_names_and_rewrites_and_leaves_the_rest():
    pairs = [("who directed heat", "heat director"), *pairs_about("old", 100)]
    links = aligned([*pairs, ("show me the trailer for the thing", "the thing trailer")])
    assert (2, 0) in links[0]
    assert {i for i, j in links[0] if j == 1} in ({0}, {1}, {0, 1})
    # Of the two "the"s, the query has the one in the name.
    assert {link for link in links[-1] if link[1] < 2} == {(5, 0), (6, 1)}


def test_a_copied_word_takes_no_other_links():
    pairs = pairs_about("old", 100)
    assert pairs[12][0] == "i want to make a reservation for dinner in old12a"
    assert aligned(pairs)[12] == {(7, 0), (5, 1), (9, 2)}


def test_words_that_meet_once_are_not_linked_unless_they_are_alike():
    links = aligned([*pairs_about("old", 50), ("selecting wrens quickly", "wrens selection zoo")])
    assert links[-1] == {(0, 1), (1, 0)}


def test_symmetrising_grows_to_neighbours_and_then_links_free_words():
    of_sources = np.array([0, 0, UNALIGNED, UNALIGNED, 0, UNALIGNED, 3], np.int8)
    of_targets = np.array([0, 2, UNALIGNED, UNALIGNED], np.int8)
    links = symmetrize(np.array([0, 7]), np.array([0, 4]), of_sources, of_targets)
    # Both have 0-0. 1-0 is beside it and 2-1 diagonal to that. 4-0 is far, and its target taken.
    assert links.tolist() == [0b1, 0b1, 0b10, 0, 0, 0, 0b1000]


def test_symmetrising_stays_between_the_intersection_and_the_union():
    rng = np.random.default_rng(0)
    for _ in range(300):
        n, m = rng.integers(1, 8, 2)
        of_sources, of_targets = rng.integers(-1, m, n, np.int8), rng.integers(-1, n, m, np.int8)
        bits = symmetrize(np.array([0, n]), np.array([0, m]), of_sources, of_targets)
        links = {(i, j) for i in range(n) for j in range(m) if bits[i] >> j & 1}
        one = {(i, j) for i, j in enumerate(of_sources) if j >= 0}
        other = {(i, j) for j, i in enumerate(of_targets) if i >= 0}
        assert one & other <= links <= one | other
        assert len(links) <= n + m
        assert all(any(i == a or j == b for a, b in links) for i, j in one | other)


def test_the_phrase_table_s_scores_by_hand():
    corpus = Corpus.of(
        table_of([("film times", "movie times"), ("a film", "film"), ("film", "movie")])
    )
    table = build_phrase_table(corpus, np.array([0b1, 0b10, 0, 0b1, 0b1], np.int32))
    assert [tuple(row.values()) for row in table.to_pylist()] == [
        pytest.approx(row)
        for row in [
            ("film", "film", "c", 1, 1 / 3, 1, 1 / 3, 1),
            ("film", "movie", "r", 2, 2 / 3, 1, 2 / 3, 1),
            ("film times", "movie times", "rc", 1, 1, 1, 2 / 3, 1),
            ("times", "times", "c", 1, 1, 1, 1, 1),
        ]
    ]


def test_phrases_are_those_that_no_link_leaves(monkeypatch):
    monkeypatch.setattr("clicklex.translation.extraction.MOST_TRANSLATIONS", 1000)
    rng = np.random.default_rng(0)
    pairs = [
        [list(rng.choice(list("abcd"), rng.integers(1, n))) for n in (11, 6)] for _ in range(60)
    ]
    corpus = Corpus.of(table_of([map(" ".join, pair) for pair in pairs]))
    places = [rng.integers(-1, len(target)) for source, target in pairs for _ in source]
    links = np.array([0 if place < 0 else 1 << place for place in places], np.int32)

    expected = Counter()
    for (source, target), points in zip(pairs, link_sets(corpus, links), strict=True):
        for a, b in combinations(range(len(source) + 1), 2):
            for c, d in combinations(range(len(target) + 1), 2):
                is_tight = {a, b - 1} <= {i for i, _ in points}
                if is_tight and b - a <= 7 and all((a <= i < b) == (c <= j < d) for i, j in points):
                    expected[" ".join(source[a:b]), " ".join(target[c:d])] += 1
    rows = build_phrase_table(corpus, links).to_pylist()
    assert {(r["utterance_phrase"], r["query_phrase"]): r["occurrences"] for r in rows} == expected


def test_the_language_model_by_hand():
    words, model = train_language_model(pa.array(["heat", "heat", "heat fargo"]))
    heat = words.index("heat")
    assert "fargo" not in words
    # Four kinds of bigram, of which one ends in "heat". Three words share what is discounted.
    unigram = 0.25 / 4 + (3 * 0.75 / 4) / 3
    bigram = 0.25 / 1 + 0.75 * unigram
    trigram = 2.25 / 3 + 0.75 / 3 * bigram
    found = [log_probability(model, *context, heat) for context in [(0, 0), (0, 1), (1, 1)]]
    assert np.exp(found) == pytest.approx([unigram, bigram, trigram])
    assert log_probability(model, BOUNDARY, heat, 999) == log_probability(
        model, BOUNDARY, heat, RARE
    )


@pytest.mark.parametrize("most_ngrams", [10_000, 40])
def test_the_language_model_sums_to_one_however_it_is_pruned(monkeypatch, most_ngrams):
    monkeypatch.setattr(language_training, "MOST_NGRAMS", most_ngrams)
    rng = np.random.default_rng(0)
    queries = [" ".join(map(str, rng.zipf(1.7, rng.integers(1, 5)))) for _ in range(200)]
    words, model = train_language_model(pa.array(queries))
    numbers = range(1, len(words))
    for first in numbers:
        for second in numbers:
            total = sum(math.exp(log_probability(model, first, second, word)) for word in numbers)
            assert total == pytest.approx(1, abs=1e-5)


def test_the_bar_is_half_the_best_expected_f1_and_a_repeated_word_counts_once():
    predictions = np.full((4, 11), -99.0)
    predictions[:, COPIED] = np.log([0.9, 0.3, 0.1, 0.2])
    margins = fate_margins(np.array([7, 8, 9, 8], np.int32), predictions)
    bar = (0.9 + 0.5) / (2 + 1.5)
    assert margins[:, COPIED] == pytest.approx(np.array([0.9, 0.5, 0.1, 0]) - bar)


def every_query(training, words, weights):
    """Each query's best score, from every order of every set of phrases that do not overlap."""
    translator = training.translator
    vocabulary = list(dict.fromkeys(words))
    numbers = np.array([vocabulary.index(word) for word in words], np.int32)
    predictions = translator.word_model.predict(Sentences.of(numbers, [len(words)]), vocabulary)
    margins = fate_margins(numbers, predictions)
    options = [(i, i, word, "c", {"copied_words": 1}) for i, word in enumerate(words)]
    for row in training.phrase_table.to_pylist():
        source, target = row["utterance_phrase"], row["query_phrase"]
        features = {name: math.log(row[name]) for name in NAMES[:4]}
        if source != target:
            features |= {"rewrites": 1, "rare_rewrites": 1 / row["occurrences"]}
        options += [
            (a, b - 1, target, row["fates"], features)
            for a, b in combinations(range(len(words) + 1), 2)
            if " ".join(words[a:b]) == source and (source != target or b - a > 1)
        ]

    def score(chosen, query):
        total = Counter(phrases=len(chosen), words=len(query), dropped_words=len(words))
        for first, _, _, fates, features in chosen:
            total.update(features)
            for place, fate in enumerate(map("dcr".index, fates), first):
                total["dropped_words"] -= 1
                total["fates"] += predictions[place, fate] - predictions[place, 0]
                total["margin"] += margins[place, fate]
        total["reordering"] = predictions[chosen[0][0], BEFORE] + predictions[chosen[-1][1], AFTER]
        for (_, last, *_), (first, *_) in pairwise(chosen):
            kind = 1 if first == last + 1 else 2 if first > last else 3
            total["reordering"] += (
                predictions[last, AFTER + kind] + predictions[first, BEFORE + kind]
            )
            total["distortion"] += max(last - first, 0)
        known = [translator.words.index(w) if w in translator.words else RARE for w in query]
        padded = [BOUNDARY, BOUNDARY, *known, BOUNDARY]
        for at in range(len(known) + 1):
            total["language_model"] += log_probability(translator.language, *padded[at : at + 3])
        return sum(weight * total[name] for name, weight in zip(NAMES, weights, strict=True))

    best = {}
    for size in range(1, len(words) + 1):
        for subset in combinations(options, size):
            covered = [place for first, last, *_ in subset for place in range(first, last + 1)]
            for chosen in permutations(subset) if len(covered) == len(set(covered)) else []:
                query = " ".join(option[2] for option in chosen)
                best[query] = max(best.get(query, -math.inf), score(chosen, query.split()))
    return best


@pytest.mark.parametrize(
    "text",
    ["who directed old0a", "how long is x y", "a reservation for dinner x", "x directed x", "new"],
)
def test_the_decoder_agrees_with_exhaustive_search(training, text):
    rng = np.random.default_rng(0)
    for weights in [training.translator.weights, *rng.normal(size=(3, len(NAMES)))]:
        best = every_query(training, text.split(), weights)
        translator = replace(training.translator, weights=weights)
        [queries], features = translator.candidates([text.split()], 20, beam=1000)
        assert len(set(queries)) == len(queries)
        assert features @ weights == pytest.approx(sorted(best.values())[::-1][:20], abs=1e-4)
        assert features @ weights == pytest.approx([best[query] for query in queries], abs=1e-4)
        if weights is training.translator.weights:
            assert translator.translate([text.split()]) == [max(best, key=best.get)]


def random_lists(rng, width):
    starts = np.cumsum([0, *rng.integers(1, 9, 30)])
    # Whole numbers give parallel and identical lines, as counts of words do.
    features = np.c_[rng.normal(size=(starts[-1], width - 1)), rng.integers(3, size=starts[-1])]
    return Lists(features, rng.random(starts[-1]), starts)


def mean_gains(lists, weights):
    """For each row of weights, the mean gain of the lists' winners."""
    scores = lists.features @ np.atleast_2d(weights).T
    winners = [a + scores[a:b].argmax(axis=0) for a, b in pairwise(lists.starts)]
    return lists.gains[winners].mean(axis=0)


@pytest.mark.parametrize("seed", range(10))
def test_no_point_of_a_grid_beats_the_line_search(seed):
    rng = np.random.default_rng(seed)
    lists, weights = random_lists(rng, 4), rng.normal(size=4)
    grid = np.tan(np.linspace(-1.57, 1.57, 4001))
    for direction in [*np.eye(4), rng.normal(size=4)]:
        step, gain = line_search(lists, weights, direction)
        before, after = mean_gains(lists, [weights, weights + step * direction])
        assert after - before == pytest.approx(gain)
        assert after >= mean_gains(lists, weights + grid[:, None] * direction).max() - 1e-12


def test_mert_finds_the_best_weights_of_a_grid():
    rng = np.random.default_rng(0)
    lists = random_lists(rng, 2)
    lists = lists._replace(gains=lists.features @ [1, -0.5] + lists.gains)
    angles = np.linspace(0, 2 * np.pi, 5000)
    best = mean_gains(lists, np.c_[np.cos(angles), np.sin(angles)]).max()
    assert mean_gains(lists, optimize(lists, np.array([-1.0, 1.0]))) >= best - 0.002


def test_tuning_follows_the_tuning_pairs(translator):
    """These users want the word that the training pairs always drop."""
    utterances = [f"tell me about new{n} please".split() for n in range(30)]
    wanted = [utterance[-2:] for utterance in utterances]
    tuning = tune([HeldOut(translator, utterances, wanted)])
    assert tuning.score > tuning.untuned_score
    unseen = [["tell", "me", "about", "fargo", "please"]]
    assert replace(translator, weights=UNTUNED_WEIGHTS).translate(unseen) == ["fargo"]
    assert "please" in replace(translator, weights=tuning.weights).translate(unseen)[0]


def test_names_that_training_never_saw_are_copied_into_place(translator):
    utterances, queries = zip(*pairs_about("new", 30), strict=True)
    assert translator.translate(list(map(str.split, utterances))) == list(queries)
    assert translator.translate(list(map(str.split, queries))) == list(queries)


def test_only_an_empty_utterance_has_no_query(translator):
    texts = [[], ["the"], ["who"], ["<rare>", "<none>"], ["東京"], [f"w{n}" for n in range(5000)]]
    queries = translator.translate(texts)
    assert queries[:3] == ["", "the", "who"]
    assert all(queries[1:]) and queries[4] == "東京"
    assert translator.translate([]) == [] and translator.n_best([[]], 3) == [[]]


def test_an_answer_does_not_depend_on_the_batch(translator):
    texts = [utterance.split() for utterance, _ in pairs_about("new", 10)]
    assert translator.n_best(texts, 5) == [translator.n_best([text], 5)[0] for text in texts]


def test_training_repeats_itself_and_the_part_holds_the_whole_model(translator):
    part = translator.to_part()
    assert trained_on(pairs_about("old", 200)).translator.to_part() == part
    texts = [utterance.split() for utterance, _ in pairs_about("old", 10)]
    assert Translator.from_part(part).n_best(texts, 5) == translator.n_best(texts, 5)


def test_with_plenty_of_pairs_some_are_set_aside_for_tuning(monkeypatch):
    monkeypatch.setattr("clicklex.translation.training.PLENTY_OF_PAIRS", 100)
    monkeypatch.setattr("clicklex.translation.training.MOST_TUNING_PAIRS", 20)
    training = trained_on(pairs_about("old", 100))
    learned = set(training.phrase_table["query_phrase"].to_pylist())
    assert training.tuning.pair_count == 20
    assert sum(f"old{n}a" in learned for n in range(100)) == 80


@pytest.mark.parametrize(
    "pairs",
    [
        [(f"a{n}", f"b{n}") for n in range(20)],
        [(f"find thing{n}", "same") for n in range(20)],
        [(f"{'very ' * 99}x{n}", f"{'so ' * 29}x{n}") for n in range(20)],
    ],
    ids=["nothing aligns", "one query", "at the limits"],
)
def test_odd_pairs_still_give_a_translator(pairs):
    translator = Translator.from_part(trained_on(pairs).translator.to_part())
    assert all(translator.translate([["find", "x1"], ["a1"]]))


def test_a_name_stays_in_one_fold():
    pairs = [
        [side.format(f"name{n}") for side in pair] for n in range(20) for pair in TEMPLATES.items()
    ]
    folds = Corpus.of(table_of(pairs)).folds(4).reshape(20, -1)
    assert (folds == folds[:, :1]).all()
    assert np.bincount(folds[:, 0]).tolist() == [5, 5, 5, 5]


def test_token_f1_counts_a_repeated_word_as_often_as_both_have_it():
    assert token_f1(["new", "york", "new"], ["york", "new", "hotels", "now"]) == 4 / 7
    assert token_f1([], ["heat"]) == 0


def test_the_encoder_tells_apart_words_that_training_lacks():
    pytest.importorskip("onnxruntime", reason="the extra `encoder` is not installed")
    try:
        encoder = Encoder.open()
    except ClicklexError as error:
        pytest.skip(str(error))

    def pairs(animals, adverbs):
        both = zip(animals.split(), adverbs.split(), strict=True)
        return [(" ".join(words), pair[0]) for pair in both for words in (pair, pair[::-1])]

    known = pairs(
        "dog cat horse sheep goat wolf bear mouse rabbit deer fox camel lion snake frog",
        "now soon today again maybe often here perhaps then also just still very too later",
    )
    translator = Translator.from_part(trained_on(known, encoder).translator.to_part())
    utterances, queries = zip(*pairs("tiger monkey zebra", "always never already"), strict=True)
    assert translator.translate([*map(str.split, utterances), []]) == [*queries, ""]
    assert translator.translate([]) == []
