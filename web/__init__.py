"""The auditor as a static page: `python3 -m web` builds and serves it."""
