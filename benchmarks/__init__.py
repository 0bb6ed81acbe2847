"""Each measurement stands beside its baseline from the same run: `python3 run.py bench`."""
