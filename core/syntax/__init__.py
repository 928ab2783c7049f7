"""Parses to verb instances with slots."""
