"""The gradebook's page, less the drawing: requests in, and plain data out."""
