"""Train a domain classifier from a warehouse's tables, save it, and use it.

Usage: python train_domains.py WAREHOUSE MODEL_FOLDER
"""

import json
import sys

import clicklex
from clicklex.domains.training import train_classifier
from clicklex.evaluation.examples import load_examples
from clicklex.lexicon.tables import load_lexicon
from clicklex.warehouse.connection import open_warehouse

db, folder = sys.argv[1:]

with open_warehouse(db) as warehouse:
    examples, lexicon = load_examples(warehouse), load_lexicon(warehouse)

training = train_classifier(examples, lexicon)
for trial in training.trials:
    print(f"{trial.accuracy:.1%} of held-out utterances right:", *trial.kinds)
training.save(folder)

print(json.dumps(clicklex.load(folder).parse("Who directed The Dark Knight?")))
