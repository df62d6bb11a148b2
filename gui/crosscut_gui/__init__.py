"""Crosscut's window."""
