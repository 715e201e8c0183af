"""Benchmarks beside the peers. `python -m tools.bench --help` says how to run them."""
