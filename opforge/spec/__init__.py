"""What an op is: specs, the graph they trace to, and its derivatives. Knows no device."""
