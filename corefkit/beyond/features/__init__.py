"""The features that `best` adds to the paper's, one module a topic. Each belongs to one of the paper's groups."""

from corefkit import features as paper
from corefkit.beyond.features import meaning, rivals, speech, syntax, untagged, words
from corefkit.beyond.features.rarity import LEARNED as LEARNED

_GROUPED = [item for topic in (words, meaning, rivals, syntax, speech, untagged) for item in topic.FEATURES.items()]
FEATURES = {name: feature for _, features in _GROUPED for name, feature in features.items()}
GROUPS = paper.GROUP_OF | {name: group for group, features in _GROUPED for name in features}
GROUPS |= dict.fromkeys(LEARNED, "lexical")
