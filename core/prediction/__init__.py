"""The saved model, and the classes and roles that it gives."""
