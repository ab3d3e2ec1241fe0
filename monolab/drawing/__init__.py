"""Pictures: one board layout, painted on a live canvas or into a PNG, and charts."""
