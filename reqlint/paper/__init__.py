"""The parts of `--profile paper`: the method of Malik et al., arXiv 2206.13690."""
