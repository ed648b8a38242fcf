"""Train a domain classifier, or measure the kinds."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

import pandas as pd
import regex

from clicklex.domains import KINDS, clicks
from clicklex.domains.categories import CategoryExamples, load_category_examples
from clicklex.domains.click_features.features import ClickFeatures
from clicklex.domains.click_features.syntax import DependencyParser
from clicklex.domains.click_features.tables import load_click_features
from clicklex.domains.evaluation import Evaluation, evaluate_classifiers
from clicklex.domains.training import TrainedClassifier, labelled_examples, marked, with_domains
from clicklex.domains.validation import domains_of, with_titles
from clicklex.errors import FileError, NothingToLearnError
from clicklex.estimators.domain_classifier import DomainClassifier
from clicklex.evaluation.examples import Example, load_examples, read_examples
from clicklex.evaluation.splits import splits
from clicklex.lexicon.storage import notes_on_scales
from clicklex.lexicon.tables import load_lexicon
from clicklex.model.folder import MANIFEST, check_writable, part_names
from clicklex.model.parser import open_translator
from clicklex.text.patterns import Pattern
from clicklex.warehouse.database import Database, Record, connected
from clicklex.workflows import FOLDS, inputs
from clicklex.workflows.comparison import gain_columns, gain_rows, notes_on_lists

FEW_UTTERANCES = 5
MOST_NAMED = 20
# Of queries and titles times categories. Beyond it, stumps take minutes and do worse than `linear`.
MOST_FOR_STUMPS = 20_000
REGEXES = "select distinct name, text from stg_slot_rules where kind = 'regex' order by all"
TRIAL_COLUMNS = ["kind", "held_out", "accuracy", "log_loss", "calibration_error"]


def train(
    warehouse: Database,
    model: Path,
    kind: str | None = None,
    encoder: str | None = None,
    click_features: bool | None = None,
    parser: str | None = None,
    categories: bool | None = None,
) -> Record:
    """With no `kind`, or no word on `click_features`, held-out utterances decide."""
    inputs.chosen_kinds(kind or KINDS, KINDS)
    check_writable(model)
    with warehouse.connected():
        utterances, lexicon = load_examples(warehouse), load_lexicon(warehouse)
        labelled = labelled_examples(utterances)
        unlabelled, notes = _category_examples(warehouse, labelled, categories)
        examples, titles = unlabelled.joined_with(labelled)
        examples = with_domains(examples or utterances, titles)
        # A logged query's own clicks would give its category away, and teach nothing of a new one.
        tries_clicks = not unlabelled.categories if click_features is None else click_features
        features = _click_features(warehouse, parser) if tries_clicks else None
        patterns, regex_notes = _patterns(warehouse)
        [settings] = warehouse.records("select language from settings")
    if click_features and not features:
        cause = "has no query that a model may hold. Add a log with `clicklex build --clicks`."
        raise FileError(warehouse.path, cause)
    if features and (model / MANIFEST).exists() and "translator" in part_names(model):
        features = features.with_translator(open_translator(model))
    if not kind and unlabelled.size > MOST_FOR_STUMPS:
        kind = "linear"
    estimator = DomainClassifier(kind=kind, lists=lexicon, encoder=encoder, **settings)
    estimator.fit_examples(
        examples,
        report=warehouse.on_step,
        click_features=features,
        always_clicks=bool(click_features),
        titles=titles,
        patterns=patterns,
    ).save(model)
    training = estimator.training_

    notes += notes_on_scales(model, lexicon.scales) + regex_notes
    if not training.trials:
        notes.append(
            "No domain has two different utterances, so confidence could not be calibrated."
        )
    notes += _notes_on_scarce_domains(with_titles(examples, titles))
    if features:
        notes.append(_note_on_clicks(training, features))
    chosen = [name for name in training.classifier.scorers if name in (*KINDS, clicks.NAME)]
    trials = [(" + ".join(trial.kinds), *trial[1:5]) for trial in training.trials]
    return {
        "model": str(model),
        "kind": _kind_name(" + ".join(chosen), encoder),
        "domain_count": len(training.classifier.domains),
        "utterances": len(labelled),
        "queries": len(unlabelled.queries),
        "titles": len(unlabelled.titles),
        "list_count": len(lexicon.list_names),
        "trials": pd.DataFrame(trials, columns=TRIAL_COLUMNS),
        "conflicts": _conflicts(labelled),
        "notes": notes,
    }


@connected
def evaluate(
    warehouse: Database,
    test: inputs.Test = None,
    folds: int = FOLDS,
    kinds: str | Sequence[str] = KINDS,
    encoder: str | None = None,
    click_features: bool = True,
    parser: str | None = None,
) -> Record:
    from clicklex.translation.training import TooFewPairsError, train_translator

    kinds, folds = inputs.chosen_kinds(kinds, KINDS), inputs.checked_folds(folds)
    patterns, _ = _patterns(warehouse)
    examples = [marked(example, patterns) for example in with_domains(load_examples(warehouse))]
    with inputs.as_file(test) as file:
        tested, notes = _test_examples(file, examples) if file else (None, [])
    tested = tested and [marked(example, patterns) for example in tested]
    opened = inputs.open_encoder(encoder)
    if features := _click_features(warehouse, parser) if click_features else None:
        warehouse.on_step("Training a translator")
        try:
            features = features.with_translator(train_translator(warehouse, opened))
        except TooFewPairsError as error:
            notes.append(f"Translations are not measured. {error}")
    evaluation = evaluate_classifiers(
        splits(warehouse, examples, tested, folds), kinds, opened, warehouse.on_step, features
    )

    tables = {"scores": _scores, "gains": _gains, "click_features": _click_scores}
    return {
        "tested_on": inputs.name_of(test, f"{folds} folds"),
        "utterances": len(evaluation.truth),
        **{
            name: pd.DataFrame(
                {"kind": _kind_name(kind, encoder), **row}
                for kind in kinds
                for row in rows_of(evaluation, kind)
            )
            for name, rows_of in tables.items()
        },
        "notes": notes + notes_on_lists(evaluation.predictions),
    }


def _category_examples(
    warehouse: Database, labelled: Sequence[Example], is_wanted: bool | None
) -> tuple[CategoryExamples, list[str]]:
    """By default they are used unless the labels are of another kind, such as a bot's intents."""
    found = CategoryExamples() if is_wanted is False else load_category_examples(warehouse)
    if not labelled and is_wanted is not False and len(found.categories) < 2:
        raise NothingToLearnError(
            "There are no utterances with a domain, and no two categories. Add some with "
            "`clicklex build --utterances`, or a `--catalog` with a column `category`."
        )
    if is_wanted and not found.categories:
        raise FileError(warehouse.path, "has no categories. Add a catalogue that has some.")
    is_another_task = len(domains_of(labelled)) > 1 and not found.shares_a_name_with(labelled)
    if found.categories and is_another_task and not is_wanted:
        return CategoryExamples(), [
            "The categories are left out, since no utterance is labelled with one. "
            "`clicklex train domains --categories` adds them as further domains."
        ]
    note = f"The {found.left_out_count:,} least clicked categories are left out."
    return found, [note] if found.left_out_count else []


def _patterns(warehouse: Database) -> tuple[list[Pattern], list[str]]:
    """The regexes beside the utterances, and a note for each that is not valid."""
    patterns, notes = [], []
    for row in warehouse.records(REGEXES):
        try:
            (pattern := Pattern(row["name"], row["text"])).spans("")
            patterns.append(pattern)
        except regex.error as error:
            notes.append(f"The regex {row['name']} is not valid ({error}): {row['text']}")
    return patterns, notes


def _conflicts(labelled: Sequence[Example]) -> pd.DataFrame:
    """The texts that are labelled with more than one domain, as they were first written."""
    rows = [(" ".join(each.tokens.words), each.tokens.text, each.domain) for each in labelled]
    frame = pd.DataFrame(rows, columns=["words", "text", "domain"])
    frame = frame[frame.groupby("words")["domain"].transform("nunique") > 1]
    by_text = frame.groupby("words").agg(
        text=("text", "first"), domains=("domain", lambda domains: sorted(set(domains)))
    )
    return by_text.reset_index(drop=True)


def _notes_on_scarce_domains(examples: Sequence[Example]) -> list[str]:
    sizes = Counter(domain for domain, _ in {(each.domain, each.tokens.text) for each in examples})
    scarce = sorted(str(domain) for domain, size in sizes.items() if size < FEW_UTTERANCES)
    note = f"Domains with fewer than {FEW_UTTERANCES} examples will often be missed: "
    return [note + _first_few(scarce)] if scarce else []


def _click_features(warehouse: Database, parser: str | None) -> ClickFeatures | None:
    return load_click_features(warehouse, DependencyParser.open(parser) if parser else None)


def _kind_name(kind: str, encoder: str | None) -> str:
    return f"{kind} + encoder" if encoder else kind


def _first_few(names: Sequence[str]) -> str:
    return ", ".join(names[:MOST_NAMED]) + (", ..." if len(names) > MOST_NAMED else "")


def _note_on_clicks(training: TrainedClassifier, offered: ClickFeatures) -> str:
    scorer = training.classifier.scorers.get(clicks.NAME)
    if isinstance(scorer, clicks.ClickScorer):
        used = scorer.features
        forms = ", ".join(map(used.name_of, used.forms))
        outcome = (
            f"Click features ({forms}) come from {len(used.log):,} queries, now in the folder."
        )
    else:
        outcome = "Click features are left out: held-out utterances showed no use for them."
    if offered.translator:
        return outcome
    return f"{outcome} To try translations too, run `clicklex train translator` first."


def _test_examples(path: Path, training: list[Example]) -> tuple[list[Example], list[str]]:
    examples = [example for example in read_examples(path) if example.domain]
    if not examples:
        raise FileError(path, "labels no domains or intents")
    domains = set(domains_of(examples))
    unknown = sorted(domains.difference(domains_of(training)))
    if len(unknown) == len(domains):
        raise FileError(path, f"has none of the warehouse's domains, only {_first_few(unknown)}")
    note = f"Not in the warehouse, so always counted wrong: {_first_few(unknown)}"
    notes = [note] if unknown else []
    seen = {example.tokens.normalized for example in training}
    if repeats := sum(example.tokens.normalized in seen for example in examples):
        notes.append(
            f"{repeats:,} of {len(examples):,} test utterances are also among those trained on."
        )
    return examples, notes


def _scores(evaluation: Evaluation, kind: str) -> Iterator[Record]:
    for system in evaluation.systems(kind, with_clicks=False):
        rows = [
            ("(all)", len(evaluation.truth), evaluation.f1(system)),
            ("(mean of domains)", len(evaluation.truth), evaluation.macro_f1(system)),
            *(
                (name, size, evaluation.f1(system, name))
                for name, size in evaluation.domain_sizes().items()
            ),
        ]
        for domain, size, f1 in rows:
            yield {"domain": domain, "utterances": size, "lists": system.lists, "f1": f1}


def _gains(evaluation: Evaluation, kind: str) -> Iterator[Record]:
    systems = evaluation.systems(kind, with_clicks=False)
    for domain in (None, *evaluation.domain_sizes()):
        for row in gain_rows(systems, partial(evaluation.gain, domain=domain)):
            yield {"domain": domain or "(all)", **row}


def _click_scores(evaluation: Evaluation, kind: str) -> Iterator[Record]:
    """The gain is in accuracy on all utterances, over the first system."""
    systems = evaluation.systems(kind, with_clicks=True)
    for system in systems:
        gain = gain_columns(evaluation.gain(systems[0], system))
        for name in evaluation.subsets:
            subset = evaluation.of_subset(name)
            yield {
                "features": system.clicks,
                "subset": name,
                "utterances": len(subset.truth),
                "error_rate": 1 - subset.f1(system),
                "macro_f1": subset.macro_f1(system),
                **gain,
            }
