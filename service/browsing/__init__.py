"""What the resources for browsing and annotating a model share."""
