"""Bounds on what is read. They lie far above real use, so that the wrong file is refused before it fills the memory."""

MAX_BYTES = 2**30  # of one file
MAX_TREE_DEPTH = 1_000
MAX_XML_DEPTH = 10_000
MAX_JSON_DEPTH = 100
MAX_OPEN_MENTIONS = 1_000  # at one word

# These hold only where features are computed.
MAX_SENTENCE_WORDS = 15_000  # an hour and a half of talk without a full stop
MAX_SENTENCE_MENTIONS = 5_000
MAX_NESTED_MENTIONS = 50  # around one word
