"""Activities that several lessons share."""
