"""The systems by name."""

from typing import Any

from corefkit.baselines import Singletons, StringMatch
from corefkit.beyond.best import BestResolver
from corefkit.beyond.encoder.resolver import EncoderResolver
from corefkit.features import BASE, SYNTACTIC
from corefkit.protocol import Resolver
from corefkit.resolver import MaxentResolver
from corefkit.support.checks import check_names

WITHOUT_DISTANCE = tuple(group for group in BASE if group != "distance")
_RECIPES: dict[str, tuple[type[Resolver], dict[str, Any]]] = {
    "singletons": (Singletons, {}),
    "string-match": (StringMatch, {}),
    "base": (MaxentResolver, {"groups": BASE}),
    "base+synt": (MaxentResolver, {"groups": BASE + SYNTACTIC}),
    "b-dist": (MaxentResolver, {"groups": WITHOUT_DISTANCE}),
    "b-dist+synt": (MaxentResolver, {"groups": WITHOUT_DISTANCE + SYNTACTIC}),
    "best": (BestResolver, {}),
    "encoder": (EncoderResolver, {}),
    "luo04": (MaxentResolver, {"groups": BASE, "baseline": "luo04", "events": "all"}),
    "luo04+synt": (MaxentResolver, {"groups": BASE + SYNTACTIC, "baseline": "luo04", "events": "all"}),
}
NAMES = tuple(_RECIPES)  # all that `make_system` takes
SYSTEMS = NAMES[: NAMES.index("encoder")]  # those that the study runs by default


def make_system(name: str, *, entity_types: bool = True, **settings: Any) -> Resolver:
    """A system that is ready to be fitted.

    name: "base" is our baseline and "base+synt" adds the paper's syntactic features. "b-dist" and "b-dist+synt" are
        the same without distance. "luo04" and "luo04+synt" have the weaker baseline that Luo et al. (2004) published.
        "singletons" and "string-match" learn nothing, and "best" goes beyond the paper. "encoder" is "best" with a
        pretrained encoder, and needs the extra ``corefkit[encoder]``.
    entity_types: whether to use entity types where the training data has them.

    The paper's six systems, "best" and "encoder" take these `settings`:

    groups: the feature groups that it reads, of `corefkit.features.BASE` and `SYNTACTIC`.
    features: a list of your own features, each a function of an earlier mention m1 and a later one m2.
    seed: for the order in which the solver takes the events; in "best" also for their sample.

    "encoder" also takes `encoder`: a folder, or a name on the Hugging Face hub. By default it is
    FacebookAI/roberta-base for English, and FacebookAI/xlm-roberta-base for other languages.

    The paper's systems also take these:

    without: names of features, as in the glossary. No conjunction that holds one is weighed. "gender" stands for
        gender1 and gender2.
    conjunctions: further ones, as in ``[("ccmd", "tag1")]``. Their parts are pair features, built in or your own.
    entity_features: a list of your own functions of (e, m), where e is an entity so far, as a tuple of its mentions in
        the order of the text, and m is the mention that may join it.
    baseline: "base" or "luo04". The system's name sets it.
    events: "all" trains on every triple (e, m', m) among the candidates, as the paper counts them; "sampled" on a
        fixed sample of about ten a mention. "luo04" and "luo04+synt" have "all", and the others "sampled".
    cutoff: a feature that fires in fewer training events is dropped.
    prior: the variance of the Gaussian prior on the weights.
    log_alpha: the start penalty. None tunes it by cross-validation, which takes three more fits.
    beam, prune: the search keeps `beam` nodes a level, and none under `prune` times the best.
    window: how many earlier mentions of its entity type a mention is paired with.
    passes: the most passes of the solver over the events. None makes enough for the objective to settle: 4 or 5
        at the default prior, and more at a wider one or on a tiny corpus.
    classifier: a scikit-learn classifier with `predict_proba`, in the place of the maxent model. A copy of it is
        fitted on the sparse features of the pairs; those of a whole entity are left out. It cannot be saved.

    >>> make_system("base+synt", beam=5).beam
    5
    >>> from sklearn.linear_model import SGDClassifier
    >>> make_system("base+synt", classifier=SGDClassifier(loss="log_loss")).get_params()["classifier__loss"]
    'log_loss'
    """
    check_names([name], NAMES, "system")
    kind, fixed = _RECIPES[name]
    check_names(settings, kind.defaults(), f"setting of {name} called")
    return kind(**fixed | settings | ({"entity_types": entity_types} if "entity_types" in kind.defaults() else {}))
