"""Single-peaked data: simulating them, recovering their scale, and fitting models to them."""
