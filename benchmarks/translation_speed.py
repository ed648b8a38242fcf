"""Time the translator on simulated pairs: training beside eflomal, and decoding beside NLTK.

Our time is from two columns of text to a tuned translator. eflomal's is for aligning the same text
in both directions, with its defaults. Each peer runs only if it is installed.
"""

import argparse
import math
import resource
import tempfile
import time
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import pyarrow as pa

from boosting import timed
from clicklex.model.folder import read_part, write_parts
from clicklex.text.word_table import WordTable
from clicklex.translation.decoder import BEAM
from clicklex.translation.language_model import BOUNDARY, RARE, log_probability
from clicklex.translation.tables import TrainingData
from clicklex.translation.training import TrainedTranslator, train
from clicklex.translation.translator import PART, Translator
from simulation.draws import zipf_ranks
from simulation.language import distinct_texts, vocabulary

TEST_PAIRS = 5_000
NLTK_UTTERANCES = 100
TEMPLATES = 2_000
PAIRS_PER_NAME = 3
NAME_LENGTH_SHARES = (0.25, 0.45, 0.2, 0.1)
# Mining errs: this share of the training pairs have the query of another pair.
NOISE = 0.1


def simulate_pairs(count: int) -> tuple[pa.Table, pa.Table]:
    """Pairs for training, and pairs about other names. A template is filler around two words."""
    rng = np.random.default_rng(0)
    lexicon = vocabulary()
    fillers, topics = lexicon[:150].to_pylist(), lexicon[150:1_150].to_pylist()

    def filler(least: int, most: int) -> list[str]:
        ranks = zipf_ranks(rng.random(rng.integers(least, most + 1)), len(fillers), 2)
        return [fillers[rank] for rank in ranks]

    templates = []
    for _ in range(TEMPLATES):
        topic = rng.integers(len(topics))
        # Half of the topic words have another word in queries, and a third come before the name.
        keyword = topics[topic - topic % 2]
        utterance = " ".join([*filler(2, 5), topics[topic], *filler(1, 2), "{}", *filler(0, 1)])
        templates.append((utterance, f"{{}} {keyword}" if topic // 2 % 3 else f"{keyword} {{}}"))

    name_count = count // PAIRS_PER_NAME
    names = distinct_texts(name_count + TEST_PAIRS, lexicon[1_150:], NAME_LENGTH_SHARES, 2_000, rng)
    names = names.take(rng.permutation(len(names)))

    def pairs(about: pa.Array, noise: float) -> pa.Table:
        chosen = list(zip(zipf_ranks(rng.random(len(about)), TEMPLATES, 20), about.to_pylist()))  # noqa: B905
        utterances, queries = (
            pa.array([templates[number][side].format(name) for number, name in chosen])
            for side in (0, 1)
        )
        rows = np.arange(len(about))
        rows = np.where(rng.random(len(rows)) < noise, rng.permutation(rows), rows)
        return pa.table({"utterance": utterances, "query": queries.take(rows)})

    return pairs(names.take(rng.integers(name_count, size=count)), NOISE), pairs(
        names[name_count:], 0
    )


def train_on(pairs: pa.Table) -> TrainedTranslator:
    return train(TrainingData.of_pairs(pairs, WordTable.of([], [])))


def align_with_eflomal(pairs: pa.Table, folder: Path) -> None:
    from eflomal import Aligner

    Aligner().align(
        pairs["utterance"].to_pylist(),
        pairs["query"].to_pylist(),
        links_filename_fwd=str(folder / "forward"),
        links_filename_rev=str(folder / "reverse"),
    )


class NltkLanguageModel:
    """Our language model behind NLTK's interface, with its answers remembered."""

    def __init__(self, translator: Translator) -> None:
        self.model = translator.language
        self.numbers = {word: number for number, word in enumerate(translator.words)}
        self.answers: dict[tuple[str, ...], float] = {}

    def probability(self, phrase: Sequence[str]) -> float:
        return self._of([], phrase)

    def probability_change(self, hypothesis, phrase: Sequence[str]) -> float:
        return self._of(hypothesis.translation_so_far()[-2:], phrase)

    def _of(self, context: list[str], phrase: Sequence[str]) -> float:
        key = (*context, "", *phrase)
        if key not in self.answers:
            numbers = [self.numbers.get(word, RARE) for word in (*context, *phrase)]
            numbers = [BOUNDARY] * (2 - len(context)) + numbers
            self.answers[key] = sum(
                log_probability(self.model, *numbers[at : at + 3]) for at in range(len(phrase))
            )
        return self.answers[key]


def nltk_seconds(
    training: TrainedTranslator, utterances: list[list[str]], stack_size: int
) -> float:
    """CPU seconds for one utterance. As in ours, any word may be copied or dropped."""
    from nltk.translate import PhraseTable, StackDecoder

    table = PhraseTable()
    for row in training.phrase_table.to_pylist():
        if row["utterance_phrase"] != row["query_phrase"] or row["fates"] != "c":
            sides = (tuple(row[name].split()) for name in ("utterance_phrase", "query_phrase"))
            table.add(*sides, math.log(row["query_given_utterance"]))
    for word in {word for utterance in utterances for word in utterance}:
        table.add((word,), (word,), math.log(0.5))
        table.add((word,), (), math.log(0.5))
    decoder = StackDecoder(table, NltkLanguageModel(training.translator))
    decoder.stack_size = stack_size
    decoder.translate(utterances[0])
    with timed() as seconds:
        for utterance in utterances:
            decoder.translate(utterance)
    return seconds.cpu / len(utterances)


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--pairs", type=int, default=1_700_000)
    options.add_argument("--no-peers", action="store_true")
    arguments = options.parse_args()
    pairs, test = simulate_pairs(arguments.pairs)
    utterances = [text.split() for text in test["utterance"].to_pylist()]
    print(f"{len(pairs):,} simulated pairs, of {np.mean(list(map(len, utterances))):.1f} words")

    train_on(pairs[:500])  # The first run after installing compiles the loops.
    with timed() as ours:
        training = train_on(pairs)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20
    print(f"training: {ours.wall:.1f} s ({ours.cpu:.1f} s of CPU), at most {peak:.1f} GB")

    with tempfile.TemporaryDirectory() as name:
        folder, part = Path(name), training.translator.to_part()
        write_parts(folder, {PART: part})
        with timed() as opening:
            translator = Translator.from_part(read_part(folder, PART))
            translator.translate(utterances[:1])
        size = sum(map(len, part.values())) / 1e6
        print(f"the model: {size:.1f} MB, opened in {1000 * opening.wall:.0f} ms")

        start = time.process_time()
        queries = translator.translate(utterances)
        each = (time.process_time() - start) / len(utterances)
        exact = np.mean(np.array(queries) == np.array(test["query"]))
        print(f"decoding: {1 / each:,.0f} a second, {exact:.1%} exact on unseen names")

        if arguments.no_peers:
            return
        if find_spec("nltk"):
            for stack_size in (100, BEAM):  # Its default, and ours.
                theirs = nltk_seconds(training, utterances[:NLTK_UTTERANCES], stack_size)
                print(
                    f"NLTK with stacks of {stack_size}: {1 / theirs:,.1f} a second. "
                    f"We are {theirs / each:,.0f} times as fast."
                )
        if find_spec("eflomal"):
            with timed() as peer:
                align_with_eflomal(pairs, folder)
            print(
                f"eflomal, aligning only: {peer.wall:.1f} s ({peer.cpu:.1f} s of CPU). "
                f"We are {peer.wall / ours.wall:.1f} times as fast "
                f"({peer.cpu / ours.cpu:.1f} by CPU)."
            )


if __name__ == "__main__":
    main()
