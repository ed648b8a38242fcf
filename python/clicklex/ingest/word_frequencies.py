"""wordfreq's words, as a table."""

import pyarrow as pa

from clicklex.ingest.raw import arrow_schema
from clicklex.text.frequencies import frequency_bands


def word_frequencies(language: str) -> pa.Table:
    """The rows of `raw.word_frequencies`."""
    zipfs, bands = zip(*frequency_bands(language), strict=True)
    words = pa.array(bands, pa.list_(pa.string()))
    columns = [words.flatten(), pa.array(zipfs).take(words.value_parent_indices())]
    return pa.table(columns, schema=arrow_schema("word_frequencies"))
