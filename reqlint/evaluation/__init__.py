"""Scoring and fitting on labelled data: `evaluate`, `calibrate` and `train-ner`."""
