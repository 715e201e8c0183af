"""Development tools: compiling, training, evaluating and benchmarking."""
