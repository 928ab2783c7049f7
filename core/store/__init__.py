"""The database and the artifacts. Nothing else in core imports this package."""
