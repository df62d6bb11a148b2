"""The Figures tab, where panels from any analysis become a figure for a paper."""
