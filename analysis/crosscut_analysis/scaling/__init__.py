"""Scaling: the closed forms (PCA, CA, MCA) and the ideal-point methods."""
