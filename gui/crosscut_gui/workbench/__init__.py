"""The analysis tabs, which are built from what each method declares."""
