"""The server of a live class. `app.py` puts it together from the features in `features.py`."""
