"""Measure a model folder as it is, on labelled utterances or on pairs. It needs no warehouse."""

from collections.abc import Sequence
from contextlib import suppress
from os import PathLike
from pathlib import Path
from statistics import fmean

import pandas as pd

from clicklex.errors import FileError
from clicklex.evaluation import answers as measures
from clicklex.evaluation.answers import Answer
from clicklex.evaluation.examples import Example, read_examples
from clicklex.ingest.pairs import read_pairs
from clicklex.model.folder import descriptions
from clicklex.model.parser import Parser
from clicklex.translation.metrics import token_f1
from clicklex.translation.spelling import words_to_translate
from clicklex.warehouse.database import Record
from clicklex.workflows import inputs


def evaluate(
    model: str | PathLike[str], test: inputs.Test, out: str | PathLike[str] | None = None
) -> Record:
    """The keys are those of the parts that both the folder and the test have."""
    inputs.check_chart_name(out)
    parser, parts = Parser(model), descriptions(Path(model))
    result: Record = {"model": str(model), "parts": parts, "tested_on": inputs.name_of(test, "")}
    with inputs.as_file(test) as file:
        if not file:
            raise FileError(Path(model), "needs labelled utterances to be measured on")
        if parts.keys().isdisjoint(["domains", "tagger"]):
            return result | _of_translations(parser, file)
        try:
            answers = _answers(parser, parts, file)
        except FileError:
            if "translator" in parts:
                with suppress(FileError):
                    return result | _of_translations(parser, file)
            raise
    return result | _of_answers(answers, parts, out)


def _answers(parser: Parser, parts: Record, file: Path) -> list[Answer]:
    examples = _respelled(read_examples(file), parts.get("domains", {}).get("labels", ()))
    parses = parser.parse_batch([example.tokens.text for example in examples])
    answers = map(Answer.of, examples, parses)
    if labelled := [each for each in answers if each.domain or each.spans is not None]:
        return labelled
    raise FileError(file, f"labels nothing that the model predicts. It has: {', '.join(parts)}")


def _of_answers(answers: list[Answer], parts: Record, out: str | PathLike[str] | None) -> Record:
    domains, slots = measures.domain_confusion(answers), measures.slot_confusion(answers)
    result: Record = {"utterances": len(answers)}
    notes = []
    if domains:
        scores = measures.scores_of(domains, "domain")
        threshold = measures.fallback_threshold(answers)
        result |= {
            "accuracy": float(scores["recall"][0]),
            "macro_f1": float(scores[1:].query("count > 0")["f1"].mean()),
            "domains": scores,
            "confusion": measures.confusion_table(domains),
            "threshold": threshold,
            "thresholds": measures.fallback_table(answers, (*measures.ROUND_THRESHOLDS, threshold)),
        }
        notes += _notes_on_unknown_labels("domains", domains, parts["domains"])
    if slots:
        result["slots"] = measures.scores_of(slots, "slot")
        result["slot_f1"] = float(result["slots"]["f1"][0])
        result["slot_confusion"] = measures.confusion_table(slots)
        result.update(measures.detail_scores(answers))
        notes += _notes_on_unknown_labels("slots", slots, parts["tagger"])
    confusions = {title: each for title, each in [("domains", domains), ("slots", slots)] if each}
    if out and confusions:
        from clicklex.evaluation.confusion_chart import save_confusions  # Matplotlib is slow.

        save_confusions(confusions, Path(out))
        notes.append(f"Wrote {out}")
    return result | {
        "whole_frames": fmean(answer.is_right for answer in answers),
        "errors": measures.errors_of(answers),
        "notes": notes,
    }


def _respelled(examples: list[Example], domains: Sequence[str]) -> list[Example]:
    """Categories are learned in lower case, so a label need not match a domain's case."""
    spellings: dict[str | None, str] = {domain.lower(): domain for domain in domains}
    return [
        each._replace(domain=spellings.get(each.domain.lower(), each.domain))
        if each.domain and each.domain not in domains
        else each
        for each in examples
    ]


def _notes_on_unknown_labels(name: str, confusion: measures.Confusion, part: Record) -> list[str]:
    labels = {true for true, _ in confusion if true}
    unknown = ", ".join(sorted(labels.difference(part.get("labels", labels))))
    return [f"The model lacks these {name}, so they count as errors: {unknown}"] if unknown else []


def _of_translations(parser: Parser, file: Path) -> Record:
    rows = pd.DataFrame(list(read_pairs(file)), columns=["utterance", "query"]).fillna("")
    rows["predicted"] = [each.get("query", "") for each in parser.parse_batch(rows["utterance"])]
    words = rows[["predicted", "query"]].map(words_to_translate)
    rows, words = (frame[words["query"].map(bool)] for frame in (rows, words))
    if rows.empty:
        raise FileError(file, "holds no pair of an utterance and a query")
    rows["token_f1"] = list(map(token_f1, words["predicted"], words["query"]))
    is_right = words["predicted"] == words["query"]
    return {
        "utterances": len(rows),
        "token_f1": float(rows["token_f1"].mean()),
        "exact_match": float(is_right.mean()),
        "errors": rows[~is_right].sort_values("token_f1", kind="stable", ignore_index=True),
        "notes": [],
    }
