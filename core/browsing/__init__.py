"""What a trained model shows to people: clusters, senses, examples and suggestions."""
