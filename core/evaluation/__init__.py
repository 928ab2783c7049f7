"""Metrics, splits and baselines."""
