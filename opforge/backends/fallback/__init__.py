"""The back end made of torch's own ops."""
