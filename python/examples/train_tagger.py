"""Train a slot tagger from a warehouse's tables, save it, and use it.

Usage: python train_tagger.py WAREHOUSE MODEL_FOLDER
"""

import json
import sys

import clicklex
from clicklex.evaluation.examples import load_examples
from clicklex.lexicon.tables import load_lexicon
from clicklex.tagging.training import train_tagger
from clicklex.warehouse.connection import open_warehouse

db, folder = sys.argv[1:]

with open_warehouse(db) as warehouse:
    examples, lexicon = load_examples(warehouse), load_lexicon(warehouse)

train_tagger(examples, lexicon).save(folder, lexicon)

print(json.dumps(clicklex.load(folder).parse("Who directed The Dark Knight?")))
