"""The yardstick for speed.py: Flask on waitress, with one route.

python scripts/bench/bare_app.py PORT
"""

import sys

from flask import Flask
from waitress import serve

app = Flask(__name__)


@app.get("/healthz")
def health():
    return "ok"


serve(app, host="127.0.0.1", port=int(sys.argv[1]), _quiet=True)
