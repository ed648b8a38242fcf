"""What a tagger learns besides finding values, so as to say more of each."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import TYPE_CHECKING

from clicklex.lexicon.names import Names, resolved_lists
from clicklex.model.folder import Part
from clicklex.resolution.synonyms import Synonyms
from clicklex.tagging.calibration import Calibration
from clicklex.tagging.roles import RoleModel
from clicklex.text.patterns import Pattern

if TYPE_CHECKING:
    from clicklex.evaluation.examples import Example

FILE = "details.json"
FEWEST_PLAIN_USES = 3


@dataclass(frozen=True)
class Details:
    """A tagger of format 1 has none of these."""

    # The lists that each slot's values resolve against.
    lists: Mapping[str, Sequence[str]] = field(default_factory=dict)
    # The words that training often has outside those slots, in order. A typo may be for one.
    plain_words: Sequence[str] = ()
    calibration: Calibration | None = None
    roles: Mapping[str, RoleModel] = field(default_factory=dict)
    synonyms: Synonyms = field(default_factory=dict)
    patterns: Sequence[Pattern] = ()

    @classmethod
    def learn(cls, examples: Sequence[Example], slot_names: Sequence[str], names: Names) -> Details:
        lists = resolved_lists(names, slot_names)
        uses: Counter[str] = Counter()
        for tokens, slots in ((each.tokens, each.slots) for each in examples):
            uses.update(tokens.words)
            for start, end, name in slots:
                if lists[name]:
                    uses.subtract(tokens.words[start:end])
        plain = sorted(word for word, count in uses.items() if count >= FEWEST_PLAIN_USES)
        return cls(lists, plain if any(lists.values()) else (), Calibration())

    def to_files(self) -> Part:
        return {FILE: json.dumps(asdict(self)).encode()}

    @classmethod
    def from_files(cls, part: Part) -> Details:
        stored = cls(**json.loads(part.get(FILE, b"{}")))
        return replace(
            stored,
            calibration=stored.calibration and Calibration(*stored.calibration),
            roles={slot: RoleModel(*model) for slot, model in stored.roles.items()},
            patterns=[Pattern(*pattern) for pattern in stored.patterns],
        )
