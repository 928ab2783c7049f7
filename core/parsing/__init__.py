"""Text to dependency parses."""
