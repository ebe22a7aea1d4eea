"""What all styles share: the way from an item's prose to its statements."""
