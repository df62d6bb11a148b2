"""Crosscut's numerics: arrays in, frozen results out."""
