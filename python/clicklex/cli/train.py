"""`clicklex train`."""

from clicklex.cli.lazy_group import LazyGroup

command = LazyGroup(
    "train",
    modules={
        name: f"train_{name}" for name in ["combiner", "domains", "lists", "tagger", "translator"]
    },
    help="Train one part of a model folder from the warehouse.",
)
