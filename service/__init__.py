"""The HTTP API, the workbench and the command line."""
