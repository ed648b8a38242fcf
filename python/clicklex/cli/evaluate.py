"""`clicklex evaluate`."""

from clicklex.cli.lazy_group import LazyGroup

command = LazyGroup(
    "evaluate",
    modules={name: f"evaluate_{name}" for name in ["lists", "tagger", "domains", "translator"]},
    help="Measure lists and models on labelled utterances, or on pairs.",
)
