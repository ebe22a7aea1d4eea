"""Phase II: what a statement speaks of, and what it demands."""
