"""What a right kernel may return: reference values with their error bounds."""
