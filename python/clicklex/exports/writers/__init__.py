"""One small writer for each system that takes a list."""

from clicklex.exports.writers import google_speech, opensearch, plain, rasa, solr, spacy

TARGETS = {
    "csv": plain.CSV,
    "parquet": plain.PARQUET,
    "txt": plain.TXT,
    "rasa": rasa.LOOKUP_TABLE,
    "spacy": spacy.PATTERNS,
    "solr-suggest": solr.DICTIONARY,
    "opensearch": opensearch.COMPLETIONS,
    "google-speech": google_speech.PHRASE_SET,
}
