"""Print a file's phrases and boosts, if both versions of Google's PhraseSet read it alike."""

import json
import sys
from pathlib import Path

from google.cloud import speech_v1, speech_v2

text = Path(sys.argv[1]).read_text("utf-8")
first, second = (
    {phrase.value: phrase.boost for phrase in version.PhraseSet.from_json(text).phrases}
    for version in (speech_v1, speech_v2)
)
assert first == second
print(json.dumps(first))
