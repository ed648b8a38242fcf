"""The domain classifier, against scikit-learn, SciPy and answers worked out by hand."""

import random
from collections import Counter, namedtuple
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations

import numpy as np
import pytest
from scipy.special import softmax
from sklearn.feature_extraction.text import CountVectorizer, TfidfTransformer
from sklearn.kernel_ridge import KernelRidge
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import accuracy_score, f1_score
from sklearn.preprocessing import normalize
from sklearn.svm import LinearSVC

from clicklex.domains import KINDS, linear, semantic
from clicklex.domains.calibration import calibration_error, fit_scales
from clicklex.domains.classifier import DomainClassifier
from clicklex.domains.dropout import HIDDEN_WORD, rows_with_dropout
from clicklex.domains.evaluation import Evaluation, System, evaluate_classifiers
from clicklex.domains.ngrams import PAIR_REACH, Family, Ngrams
from clicklex.domains.scorer import Batch
from clicklex.domains.training import fit_scorers, train_classifier
from clicklex.errors import ClicklexError
from clicklex.evaluation.examples import Example
from clicklex.evaluation.splits import Split
from clicklex.lexicon.lexicon import Lexicon
from clicklex.text.encoder import Encoder
from clicklex.text.tokens import tokenize

Answer = namedtuple("Answer", "domain confidence")

NO_LISTS = Lexicon.empty()
FRAMES = ["tell me about {}", "look up {}", "is {} any good", "{} please"]


def names(count, seed):
    draw = random.Random(seed)
    return ["".join(draw.choices("abcdefghijklmnopqrstuvwxyz", k=7)) for _ in range(count)]


def labelled(*rows):
    return [Example(tokenize(text), domain) for text, domain in rows]


def about(domain, some_names):
    return labelled(*((frame.format(name), domain) for name in some_names for frame in FRAMES))


def answers(classifier, texts, lexicon=NO_LISTS):
    tokens = [tokenize(text) for text in texts]
    found = classifier.answers(tokens, lexicon.match([each.words for each in tokens]))
    return [Answer(each["domain"], each["confidence"]) for each in found]


def random_texts(count, seed, longest=16):
    draw, words = random.Random(seed), [*names(25, 0), "a", "to", "映画"]
    words += names(3, seed)
    return [draw.choices(words, k=draw.randrange(longest)) for _ in range(count)]


def random_rows(domain_count):
    texts = random_texts(80, 1)
    return rows_with_dropout(texts, np.arange(len(texts)) % domain_count, NO_LISTS)


def spelled_out(family, words):
    edged = ["^", *words, "$"]
    if family == Family.PAIR:
        return [
            " ".join(sorted([words[first], words[second]]))
            for first, second in combinations(range(len(words)), 2)
            if second - first <= PAIR_REACH
        ]
    if family == Family.FRAGMENT:
        return [
            f" {word} "[start : start + length]
            for word in words
            for length in range(2, 6)
            for start in range(len(word) + 3 - length)
        ] + [letter for word in words if not word.isascii() for letter in word]
    if family == Family.WORD:
        return words
    length = 2 if family == Family.BIGRAM else 3
    return [" ".join(edged[start : start + length]) for start in range(len(edged) + 1 - length)]


def peer_counts(family, train, test):
    counter = CountVectorizer(analyzer=lambda words: spelled_out(family, words))
    seen = counter.fit_transform(train).toarray()
    kept = seen.sum(axis=0) > (family == Family.PAIR)
    return seen[:, kept], counter.transform(test).toarray()[:, kept]


@pytest.mark.parametrize("family", list(Family))
def test_ngrams_are_those_that_scikit_learn_counts(family):
    train, test = random_texts(60, 1), random_texts(60, 2)
    ngrams = Ngrams.from_part(Ngrams.learn(train, list(Family)).to_part("test"), "test")
    counts = np.zeros((len(test), len(ngrams)), int)
    np.add.at(counts, tuple(ngrams.find(test)), 1)
    for row, words in zip(counts, test, strict=True):
        np.add.at(row, ngrams.find_fragments(words).columns, 1)
    _, expected = peer_counts(family, train, test)
    ours = counts[:, ngrams.column_families == family]
    assert Counter(map(tuple, ours.T)) == Counter(map(tuple, expected.T))


def test_words_are_weighted_by_tempered_idf():
    training = random_rows(2)
    texts = [sorted(set(words)) for words in random_texts(30, 2)]
    features = linear.LinearFeatures.learn(training)
    is_word = features.ngrams.column_families == Family.WORD
    ours = features.of_ngrams(texts).tocsr().toarray()[:, is_word]
    seen, counts = peer_counts(Family.WORD, training.texts, texts)
    expected = normalize(counts * TfidfTransformer().fit(seen).idf_ ** linear.RARITY_POWER)
    expected *= linear.FAMILY_LENGTHS[Family.WORD]
    assert np.sort(ours) == pytest.approx(np.sort(expected), abs=1e-6)


def test_fragments_count_as_often_as_their_words_occur():
    training = rows_with_dropout([["ab"], ["ab"]], np.arange(2), NO_LISTS)
    features = linear.LinearFeatures.learn(training)
    matrix = features.of_ngrams([["ab", "ab", "ax"]]).tocsr().toarray()
    # "ab" has six fragments, of which "ax" shares " a". So there are 13, and all are equally rare.
    fragments = matrix[0, features.ngrams.column_families == Family.FRAGMENT]
    assert fragments == pytest.approx(np.array([3, 2, 2, 2, 2, 2]) / np.sqrt(13))


@pytest.mark.parametrize("domain_count", [2, 5])
def test_stored_linear_scores_are_linear_svcs(domain_count):
    training, texts = random_rows(domain_count), [["to", *each] for each in random_texts(30, 2)]
    scorer = linear.LinearScorer.from_part(linear.LinearScorer.fit(training).to_part())
    peer = LinearSVC(dual=True, tol=0.1, random_state=0)
    peer.fit(scorer.features.of_ngrams(training.texts).tocsr().toarray(), training.labels)
    expected = peer.decision_function(scorer.features.of_ngrams(texts).tocsr().toarray())
    scores = scorer.scores(Batch(texts, NO_LISTS.match(texts)))
    ours = scores[:, 1] - scores[:, 0] if domain_count == 2 else scores
    assert ours == pytest.approx(expected, abs=1e-4)


class LetterEncoder:
    """Stands in for a network: a text's vector is how often it has each letter."""

    def __init__(self):
        self.encoded = []

    def sentence_vectors(self, texts):
        self.encoded += map(tuple, texts)
        counts = [["".join(words).count(chr(97 + n)) for n in range(26)] for words in texts]
        return normalize(np.array(counts, np.float32))

    def to_part(self):
        return {"letters": b""}


def stored_scores_and_points(scorer_class, labels):
    """A stored scorer's scores on random vectors, and those vectors as a peer should see them."""
    train, test = np.random.default_rng(0).normal(1, size=(2, len(labels), 20)).astype(np.float32)
    scorer = scorer_class.from_part(scorer_class.fit(train, labels).to_part())
    scores = scorer.scores(Batch([], NO_LISTS.match([]), test))
    return scores, normalize(train - train.mean(axis=0)), normalize(test - train.mean(axis=0))


def test_kernel_scores_are_kernel_ridge_regression(monkeypatch):
    monkeypatch.setattr(semantic, "JITTER", 1e-9)
    labels = np.arange(60) % 3
    scores, train, test = stored_scores_and_points(semantic.KernelScorer, labels)
    peer = KernelRidge(alpha=semantic.RIDGE, kernel="rbf", gamma=semantic.SHARPNESS / 2)
    expected = peer.fit(train, np.eye(3)[labels]).predict(test).clip(0)
    assert np.exp(scores) - semantic.LEAST_CHANCE == pytest.approx(expected, abs=1e-3)


@pytest.mark.parametrize("domain_count", [2, 5])
def test_logistic_scores_are_logistic_regression(domain_count):
    labels = np.arange(60) % domain_count
    scores, train, test = stored_scores_and_points(semantic.LogisticScorer, labels)
    expected = LogisticRegression(C=semantic.ERROR_COST).fit(train, labels).predict_proba(test)
    assert softmax(scores, axis=1) == pytest.approx(expected, abs=1e-2)


def test_training_encodes_each_text_once_and_uses_what_the_encoder_knows(monkeypatch):
    # Each word is new, so only its letters can tell its domain.
    def words(letters, seed):
        draw = random.Random(seed)
        return ["".join(draw.sample(letters, 4)) for _ in range(20)]

    examples = labelled(*((word, "early") for word in words("abcdefgh", 1)))
    examples += labelled(*((word, "late") for word in words("stuvwxyz", 1)))
    encoder = LetterEncoder()
    classifier = train_classifier(examples, NO_LISTS, ["stumps"], encoder).classifier
    trials = train_classifier(examples, NO_LISTS, encoder=LetterEncoder()).trials
    assert {trial.kinds for trial in trials} == {("linear",), ("stumps",), KINDS}
    assert len(encoder.encoded) == len(set(encoder.encoded))
    monkeypatch.setattr(Encoder, "from_part", lambda part: encoder if "letters" in part else None)
    classifier = DomainClassifier.from_part(classifier.to_part())
    assert {each.domain for each in answers(classifier, words("abcdefgh", 2))} == {"early"}
    assert {each.domain for each in answers(classifier, words("stuvwxyz", 2))} == {"late"}


def test_calibration_recovers_the_scales_that_drew_the_labels():
    draw = np.random.default_rng(0)
    scores = draw.normal(size=(20_000, 4, 2))
    chances = softmax(scores @ [2.0, 0.5], axis=1)
    labels = draw.multinomial(1, chances).argmax(axis=1)
    assert fit_scales(scores, labels)[0] == pytest.approx([2.0, 0.5], abs=0.05)


def test_a_few_right_answers_do_not_make_certainty():
    scores = np.tile([[[1.0], [0.0]]], (8, 1, 1))
    scales, _ = fit_scales(scores, np.zeros(8, int))
    assert softmax(scores[0] @ scales)[0] == pytest.approx(9 / 10, abs=1e-3)


def test_calibration_error_by_hand():
    error = calibration_error([0.9, 0.9, 0.5, 1.0], [True, False, True, True])
    assert error == pytest.approx((2 * 0.4 + 0.5 + 0) / 4)


def test_dropout_hides_a_name_only_where_its_list_tells_the_domain():
    lexicon = Lexicon.from_weights({"films": {"dark knight": 1, "dark": 1, "heat": 1, "up": 0}})
    texts = ["play dark knight", "play heat", "more heat", "play up"]
    training = rows_with_dropout([t.split() for t in texts], np.array([0, 0, 1, 0]), lexicon)
    assert training.texts[4:] == [["play", HIDDEN_WORD, HIDDEN_WORD], ["play", HIDDEN_WORD]]
    assert training.labels[4:].tolist() == [0, 0]
    assert training.matches.texts[-3:].tolist() == [4, 4, 5]


@pytest.fixture(scope="module")
def name_corpus():
    """Only a name tells the domain. Each list also holds the other's names, at a low weight."""
    films, cafes = names(40, 1), names(40, 2)
    lexicon = Lexicon.from_weights(
        {
            "films": dict.fromkeys(films, 0.9) | dict.fromkeys(cafes, 0.1),
            "cafes": dict.fromkeys(cafes, 0.9) | dict.fromkeys(films, 0.1),
        }
    )
    train = about("film", films[:10]) + about("food", cafes[:10])
    return Split(train, about("film", films[10:]) + about("food", cafes[10:]), lexicon)


@pytest.fixture(scope="module", params=KINDS)
def training(request, name_corpus):
    return train_classifier(name_corpus.train, name_corpus.lexicon, [request.param])


def test_refreshed_lists_need_no_retraining(training):
    refreshed = Lexicon.from_weights(
        {
            "actors": {"brand new": 0.9},
            "cafes": {"brand new": 0.1, "just opened": 0.9},
            "films": {"brand new": 0.9, "just opened": 0.1},
        }
    )
    found = answers(training.classifier, ["look up Brand New", "look up Just Opened"], refreshed)
    assert [each.domain for each in found] == ["film", "food"]


def test_the_same_inputs_give_the_same_files_and_the_files_the_same_answers(training, name_corpus):
    part = training.classifier.to_part()
    again = train_classifier(
        name_corpus.train, name_corpus.lexicon, list(training.classifier.scales)
    )
    assert again.classifier.to_part() == part
    texts = [example.tokens.text for example in name_corpus.test]
    assert answers(DomainClassifier.from_part(part), texts, training.lexicon) == answers(
        training.classifier, texts, training.lexicon
    )


def test_one_part_holds_every_scorer(name_corpus, monkeypatch):
    train, test, lexicon = name_corpus
    encoder = LetterEncoder()
    scorers = fit_scorers(train, lexicon, KINDS, encoder)
    classifier = DomainClassifier(("film", "food"), scorers, dict.fromkeys(scorers, 0.1), encoder)
    monkeypatch.setattr(Encoder, "from_part", lambda part: encoder)
    stored = DomainClassifier.from_part(classifier.to_part())
    texts = [example.tokens.text for example in test]
    assert answers(stored, texts, lexicon) == answers(classifier, texts, lexicon)


def test_any_text_gets_the_same_answer_alone_in_a_batch_and_from_threads(training, name_corpus):
    texts = ["", "🎬", "映画を見る", "x" * 50_000, "look up " * 5000]
    texts += [example.tokens.text for example in name_corpus.test[::6]]
    batch = answers(training.classifier, texts, training.lexicon)
    with ThreadPoolExecutor(4) as pool:
        alone = list(pool.map(lambda t: answers(training.classifier, [t], training.lexicon), texts))
    assert [each.confidence for (each,) in alone] == pytest.approx([c for _, c in batch], abs=1e-5)
    assert [each.domain for (each,) in alone[5:]] == [domain for domain, _ in batch[5:]]
    assert answers(training.classifier, []) == []


def test_only_weighted_lists_tell_unseen_names_apart(name_corpus):
    evaluation = evaluate_classifiers([name_corpus])
    for kind in KINDS:
        unweighted, weighted = System(kind, "unweighted"), System(kind, "weighted")
        assert evaluation.f1(System(kind, "no list")) < 0.7
        assert evaluation.f1(weighted) == 1
        assert evaluation.gain(unweighted, weighted).low > 0.2


def test_figures_are_scikit_learns():
    draw = np.random.default_rng(0)
    truth, first, second = draw.choice(["a", "b", "c"], (3, 200))
    before, after = System("linear", "no list"), System("linear", "weighted")
    evaluation = Evaluation(truth, {before: first, after: second})
    by_domain = f1_score(truth, first, average=None)
    assert evaluation.f1(before) == pytest.approx(accuracy_score(truth, first))
    assert evaluation.macro_f1(before) == pytest.approx(f1_score(truth, first, average="macro"))
    assert [evaluation.f1(before, domain) for domain in "abc"] == pytest.approx(by_domain)
    assert evaluation.gain(before, after, "b").value == pytest.approx(
        f1_score(truth, second, average=None)[1] - by_domain[1]
    )


def test_the_default_is_whichever_does_better_on_held_out_utterances():
    # Every word is new, and only the linear model sees endings.
    examples = labelled(*((f"{name}ville", "town") for name in names(20, 1)))
    examples += labelled(*((f"{name}son", "person") for name in names(20, 2)))
    training = train_classifier(examples, NO_LISTS, ["stumps", "linear"])
    assert [trial.kinds for trial in training.trials] == [("linear",), ("stumps",)]
    assert list(training.classifier.scorers) == ["linear"]
    assert answers(training.classifier, [""]) == [(None, 0)]


@pytest.mark.parametrize("extra", [[], [("hello you", "greet")], [("HELLO there", "leave")]])
def test_domains_with_one_utterance_work(extra):
    examples = labelled(("hello there", "greet"), ("bye now", "leave"), *extra)
    classifier = train_classifier(examples, NO_LISTS).classifier
    assert answers(classifier, ["bye now"])[0].domain == "leave"


@pytest.mark.filterwarnings("error")
def test_with_nothing_to_hold_out_there_are_no_trials_and_no_warnings():
    texts = names(30, 1)
    training = train_classifier(labelled(*zip(texts, texts, strict=True)), NO_LISTS)
    assert training.trials == []
    assert [each.domain for each in answers(training.classifier, texts)] == texts


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ([], "no utterances"),
        ([("hello", None), ("!!!", "shout")], "both words and a domain"),
        ([("hello", "greet"), ("hi", "greet"), ("bye", None)], "has the domain 'greet'"),
    ],
)
def test_unusable_labels_are_explained(rows, cause):
    with pytest.raises(ClicklexError, match=cause):
        train_classifier(labelled(*rows), NO_LISTS)
