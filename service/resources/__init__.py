"""The API. The app factory registers the `blueprint` of each module here."""
