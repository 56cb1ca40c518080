"""Annotated files: one module a format."""
