"""Survey data: reading it, recoding it, and choosing the rows of a fit."""
