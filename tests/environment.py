"""Loaded by pytest before anything else, so that notebook kernels inherit these settings."""

import os

os.environ["MONOLAB_SEED"] = "1"
