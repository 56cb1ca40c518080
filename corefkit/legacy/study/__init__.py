"""The names of version 0.1, kept working on top of today's code. They are imported as `corefkit.study.<module>`."""
