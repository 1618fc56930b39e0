"""Taking times and sizes."""
