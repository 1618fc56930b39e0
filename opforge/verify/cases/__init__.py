"""The calls that ops are checked on."""
