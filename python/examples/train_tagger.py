"""Train a slot tagger from a warehouse, save it, and use it.

Usage: python train_tagger.py WAREHOUSE MODEL_FOLDER
"""

import json
import sys

import clicklex

db, folder = sys.argv[1:]

result = clicklex.open(db).train_tagger(folder)
print(result["slots"], file=sys.stderr)

print(json.dumps(clicklex.load(folder).parse("Who directed The Dark Knight?")))
