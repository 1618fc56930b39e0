"""The CPU back end: generated C++ on vector types, run on torch's threads."""
