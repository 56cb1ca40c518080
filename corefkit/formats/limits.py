"""Bounds on what is read. They lie far above real use, so that the wrong file is refused before it fills the memory."""

MAX_BYTES = 2**30  # of one file
MAX_DEPTH = 10_000  # of a phrase tree or an XML file
MAX_JSON_DEPTH = 100
MAX_OPEN_MENTIONS = 1_000  # at one word
