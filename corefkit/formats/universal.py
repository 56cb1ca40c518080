"""The closed vocabularies of Universal Dependencies and CorefUD."""

UPOS = frozenset(
    {"ADJ", "ADP", "ADV", "AUX", "CCONJ", "DET", "INTJ", "NOUN", "NUM", "PART", "PRON", "PROPN", "PUNCT", "SCONJ"}
    | {"SYM", "VERB", "X"}
)
ENTITY_TYPES = frozenset(
    {"person", "place", "organization", "animal", "plant", "object", "substance", "time", "number", "abstract"}
    | {"event", "other", ""}
)
RELATIONS = frozenset(  # but for "root"
    {"acl", "advcl", "advmod", "amod", "appos", "aux", "case", "cc", "ccomp", "clf", "compound", "conj", "cop", "csubj"}
    | {"dep", "det", "discourse", "dislocated", "expl", "fixed", "flat", "goeswith", "iobj", "list", "mark", "nmod"}
    | {"nsubj", "nummod", "obj", "obl", "orphan", "parataxis", "punct", "reparandum", "vocative", "xcomp"}
)
