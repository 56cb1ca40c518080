"""What all systems share: settings, model files, explanations and tables of weights. See `Resolver`."""

from corefkit.protocol.explanation import Candidate, Contribution, Explanation, partial_entities
from corefkit.protocol.system import Resolver

__all__ = ["Candidate", "Contribution", "Explanation", "Resolver", "partial_entities"]
