"""Error analysis: what goes wrong, what syntax changes, and what the syntactic features see."""
