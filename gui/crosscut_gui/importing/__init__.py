"""Bringing a survey file in."""
