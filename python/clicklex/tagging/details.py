"""What a tagger needs to give each value a confidence, a role and an entry."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import TYPE_CHECKING

from numpy.typing import ArrayLike

from clicklex.model.folder import Part
from clicklex.resolution.synonyms import Synonyms
from clicklex.tagging.calibration import Calibration, Floats
from clicklex.tagging.roles import RoleModel
from clicklex.text.patterns import Pattern

if TYPE_CHECKING:
    from clicklex.evaluation.examples import Example

FILE = "details.json"
FEWEST_PLAIN_USES = 3


@dataclass(frozen=True)
class Details:
    """A tagger of format 1 has none of these."""

    # Sorted words that often occur outside listed names, so a typo near one may be no name.
    plain_words: Sequence[str] = ()
    calibration: Calibration | None = None
    roles: Mapping[str, RoleModel] = field(default_factory=dict)
    synonyms: Synonyms = field(default_factory=dict)
    patterns: Sequence[Pattern] = ()

    @classmethod
    def learn(
        cls, examples: Sequence[Example], lists_of_slots: Mapping[str, Sequence[str]]
    ) -> Details:
        uses: Counter[str] = Counter()
        for tokens, slots in ((each.tokens, each.slots) for each in examples):
            uses.update(tokens.words)
            for start, end, name in slots:
                if lists_of_slots[name]:
                    uses.subtract(tokens.words[start:end])
        plain = sorted(word for word, count in uses.items() if count >= FEWEST_PLAIN_USES)
        return cls(plain if any(lists_of_slots.values()) else (), Calibration())

    def confidences(self, rival_odds: ArrayLike) -> Floats:
        return (self.calibration or Calibration()).confidences(rival_odds)

    def to_files(self) -> Part:
        return {FILE: json.dumps(asdict(self)).encode()}

    @classmethod
    def from_files(cls, part: Part) -> Details:
        if FILE not in part:
            return cls()
        stored = json.loads(part[FILE])
        return cls(
            plain_words=stored["plain_words"],
            calibration=stored["calibration"] and Calibration(*stored["calibration"]),
            roles={slot: RoleModel(*model) for slot, model in stored["roles"].items()},
            synonyms=stored["synonyms"],
            patterns=[Pattern(*pattern) for pattern in stored["patterns"]],
        )
