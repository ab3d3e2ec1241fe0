"""What a class produces: records, codes, tallies and their pooling."""
