"""Train a domain classifier from a warehouse, save it, and use it.

Usage: python train_domains.py WAREHOUSE MODEL_FOLDER
"""

import json
import sys

import clicklex

db, folder = sys.argv[1:]

result = clicklex.open(db).train_domains(folder)
print(result["trials"], file=sys.stderr)

print(json.dumps(clicklex.load(folder).parse("Who directed The Dark Knight?")))
