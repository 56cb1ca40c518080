"""Fits systems on the splits of a corpus. Features are extracted once, and finished fits come from the cache."""

from collections.abc import Iterable, Mapping, Sequence
from copy import deepcopy
from dataclasses import replace
from itertools import chain
from numbers import Integral
from typing import Any, NamedTuple

from corefkit.corpora import Corpus
from corefkit.document import Annotated, Partition, chains
from corefkit.experiment import bare_text
from corefkit.experiment.answers import Answer, Key
from corefkit.experiment.memory import Extracted
from corefkit.experiment.mention_types import mention_types
from corefkit.experiment.result import Result
from corefkit.experiment.splits import splits_of
from corefkit.protocol import Resolver
from corefkit.protocol.reading import Memory, entity_types_in, usable_entity_types
from corefkit.protocol.settings import FUNCTIONS
from corefkit.support.cache import cached, digests, is_cached
from corefkit.support.checks import check_names, check_range
from corefkit.support.errors import CorefkitError, warn
from corefkit.support.progress import collecting_rarely, progress, spread
from corefkit.support.splitters import FOLDS, Split
from corefkit.systems import make_system
from corefkit.training.tuning import Tuning, common_log_alpha


def _keys(splits: Iterable[Split[Annotated]], memory: Memory) -> dict[int, Key]:
    """For each held-out document, by its identity."""
    keys = {id(a): Key(a, a.entities.entities) for split in splits for a in split.held_out}
    contents = [key.annotated.document.digest for key in keys.values()]
    types = cached(["types", contents], lambda: [mention_types(key.annotated, memory) for key in keys.values()])
    for key, found in zip(keys.values(), types, strict=True):
        key.types = found
    return keys


def _cached_as(system: Resolver, train: Sequence[Annotated]) -> list[object] | None:
    return [recipe, digests(train)] if (recipe := system.recipe()) else None


def _fit(system: Resolver, documents: Sequence[Annotated], jobs: int, memory: Memory) -> Resolver:
    def fit() -> Resolver:
        with system.unfitted().remembering(memory) as model:
            return model.fit(documents, jobs=jobs)

    return cached(_cached_as(system, documents), fit)


def cached_fit(system: Resolver, documents: Sequence[Annotated], jobs: int = 1) -> Resolver:
    """A fitted copy of the system, from the cache if it has been fitted on these documents before."""
    return _fit(system, documents, jobs, Memory())


class _Run(NamedTuple):
    system: Resolver
    split: Split[Annotated]
    from_text: bool = False

    def cached_as(self) -> list[object] | None:
        fit = _cached_as(self.system, self.split.train)
        return fit and [*fit, [a.document.digest for a in self.split.held_out], self.from_text]

    def for_a_worker(self) -> "_Run":
        """Without what only a writer or a parser needs."""
        sides = ([replace(a, dependencies=None, original=None) for a in side] for side in self.split)
        return self._replace(split=Split(*sides))

    def _respond(self, model: Resolver, memory: Memory) -> list[Any]:
        """Bare partitions or slices of the text, so that the cache need not hold the mentions."""
        documents = [a.document for a in self.split.held_out]
        with model.remembering(memory):
            if self.from_text:
                return bare_text.respond(model, documents)
            return [Partition(response) for response in model.predict(documents)]

    def finish(self, jobs: int, memory: Memory) -> tuple[Resolver, list[Any]]:
        model = _fit(self.system, self.split.train, jobs, memory)
        entry = self.cached_as()  # if the model is one of ours, a copy responds, so its look-up tables are not kept
        return model, cached(entry, lambda: self._respond(deepcopy(model) if entry else model, memory))


Runs = dict[tuple[Any, Any, int], _Run]  # by system, split and seed


def _systems(systems: Iterable[str] | Mapping[Any, str | Resolver]) -> dict[Any, Resolver]:
    if not isinstance(systems, Mapping):
        names = list(systems) if isinstance(systems, Iterable) and not isinstance(systems, str) else [systems]
        if not all(isinstance(name, str) for name in names):
            raise CorefkitError('a resolver needs a label: give a dict, as in {"mine": resolver, "paper": "base+synt"}')
        systems = {name: name for name in names}
    found = {label: make_system(system) if isinstance(system, str) else system for label, system in systems.items()}
    if not found or not all(isinstance(system, Resolver) for system in found.values()):
        raise CorefkitError("give one system or more, each as a name or as a Resolver such as `make_system` returns")
    return found


def _seeds(seeds: int | Iterable[int]) -> list[int]:
    listed = list(seeds) if isinstance(seeds, Iterable) else range(seeds) if isinstance(seeds, Integral) else []
    if not listed:
        raise CorefkitError(f"seeds is {seeds!r}, but must be a count from 1 up or a list of seeds")
    for seed in listed:
        check_range("seed", seed)
    return list(dict.fromkeys(map(int, listed)))


def _called(setting: str, system: Resolver) -> dict[str, Any]:
    """That setting of the system, and of any system inside it."""
    return {name: value for name, value in system.get_params().items() if name.rpartition("__")[2] == setting}


def _seeded(system: Resolver, seeds: Sequence[int] | None) -> dict[int, Resolver]:
    own = _called("seed", system)
    if seeds is None:
        return {next(iter(own.values()), 0): system}
    if not own and hasattr(system, "seed") and list(seeds) != [0]:
        raise CorefkitError(f"`seeds` cannot reach {type(system).__name__}; let its constructor take `seed`")
    if lost := [seed for seed in own.values() if seed and seed not in seeds]:
        warn(f"`seeds` replaces a system's own seed, so {lost[0]} is not used; leave `seeds` out to keep it")
    return {seed: system.unfitted().set_params(**dict.fromkeys(own, seed)) for seed in seeds}


def _typed_alike(systems: dict[Any, Resolver], splits: Iterable[Split[Annotated]]) -> dict[Any, Resolver]:
    """A model that has learned entity types would refuse a held-out document that lacks some."""
    documents = {id(a): a.document for split in splits for a in chain(*split)}
    typed = {label: _called("entity_types", system) for label, system in systems.items()}
    if not any(any(own.values()) for own in typed.values()) or usable_entity_types(documents.values()):
        return systems
    if not any(name for document in documents.values() for name in entity_types_in(document)):
        return systems
    return {label: s.unfitted().set_params(**dict.fromkeys(typed[label], False)) for label, s in systems.items()}


def _finish(runs: Sequence[_Run], jobs: int, memory: Memory) -> list[tuple[Resolver, list[Any]]]:
    """Several fits go to workers side by side, and take the features along. A single one spreads its own work."""
    pending = {
        place: run
        for place, run in enumerate(runs)
        if jobs != 1 and not is_cached(_cached_as(run.system, run.split.train))
    }
    done = {}
    if len(pending) > 1:
        needed = {(id(run.system), id(a)): (run.system, a) for run in pending.values() for a in chain(*run.split)}
        for system, annotated in progress(needed.values(), "features", len(needed)):
            if system.is_built_in() and system.weighed():
                with system.remembering(memory):
                    system._features(annotated.document)
        calls = [(run.for_a_worker(), 1, memory) for run in pending.values()]
        done = dict(zip(pending, spread(_Run.finish, calls, jobs, "systems"), strict=True))
        for place, (model, _) in done.items():  # a worker gives back copies of a user's functions, which do not pickle
            for name in model.defaults().keys() & FUNCTIONS:
                setattr(model, name, getattr(runs[place].system, name))
    return [
        done.get(place) or run.finish(jobs, memory) for place, run in progress(enumerate(runs), "systems", len(runs))
    ]


def _by_split(train: list[Annotated], held_in: Mapping[int, str]) -> list[Annotated]:
    """Tuning leaves out whole sources. With the other quarters in their place, each of its fits serves two splits."""
    names = [held_in.get(id(a), "") for a in train]
    if not all(names) or len(set(names)) < FOLDS:
        return train
    return [replace(a, source=name) for a, name in zip(train, names, strict=True)]


def _at_shared_alphas(runs: Runs, groups: Iterable[Iterable[Any]], jobs: int, memory: Memory) -> Runs:
    """Each group of systems gets one start penalty a split: the best for their mean curve, under the first seed."""
    first: dict[Any, dict[Any, _Run]] = {}  # by system and split
    for (label, name, _), run in runs.items():
        first.setdefault(label, {}).setdefault(name, run)
    held_in = {id(a): str(name) for (_, name, _), run in runs.items() for a in run.split.held_out}
    shared = dict(runs)
    for group in groups:
        if isinstance(group, str) or not all(label in first for label in group):
            raise CorefkitError(f"share_alpha must be True, or hold lists of these systems: {list(first)}")
        trials = {
            (label, name): _Run(run.system, Split(_by_split(run.split.train, held_in), []))
            for label in group
            for name, run in first[label].items()
            if run.system.tunes_start_penalty()
        }
        curves: dict[Any, list[Tuning | None]] = {}
        for (_, name), (model, _) in zip(trials, _finish(list(trials.values()), jobs, memory), strict=True):
            curves.setdefault(name, []).append(model.start_penalty_curve())
        for (label, name, seed), run in runs.items():
            if (label, name) in trials:
                tuned = run.system.unfitted().set_params(log_alpha=common_log_alpha(curves[name]))
                shared[label, name, seed] = run._replace(system=tuned)
    return shared


def evaluate(
    systems: Iterable[str] | Mapping[Any, str | Resolver],
    corpus: Corpus,
    splits: Any = "devtest",
    seeds: int | Iterable[int] | None = None,
    jobs: int = 1,
    *,
    share_alpha: bool | Iterable[Sequence[Any]] = False,
    mentions: str = "given",
    drop_singletons: bool = False,
) -> Result:
    """Fit each system on each split of a corpus under each seed, and score it on the documents that were held out.

    systems: a list of names, as for `make_system`; or a dict from a label to a name or a resolver. Copies are fitted,
        so your resolvers stay as they are.
    corpus: what `load_corpus` gives. ``dataclasses.replace(corpus, train=...)`` makes a variant of one.
    splits: what is held out.
        "devtest" is the paper's split, and "test" the blind test. Both train on ``corpus.train``.
        "tuning" is the last quarter of the training data: the one on which to try ideas.
        "quarters", "sources" and "documents" pool the training data and the devtest, and hold out in turn each quarter
        (by a document's place within its source, labelled 1 to 4), each source, or each document.
        A scikit-learn splitter splits the training documents, with their sources as its groups. Its splits are
        labelled from 0.
        A training document that has the words of a held-out one is left out of that split.
    seeds: a list, or a count: 3 means 0, 1 and 2. Each takes the place of the systems' own `seed`. By default
        each system runs once, under its own.
    jobs: the processes to work in. The result is the same for any number.
    share_alpha: if true, the systems that would each tune a start penalty get one between them for each split. It is
        tuned on that split's training documents under the first seed, and serves all seeds. Luck in tuning then cannot
        pass for a gain, and most fits are spared. Lists of labels, as in ``[("a", "b"), ("c", "d")]``, share one each.
    mentions: "given", as in the paper, or "predicted". Each document is then turned back into running text, which spaCy
        parses, and each system gets a mention finder and no entity types. A mention counts only if both its edges are
        right. The result's models are ones for `resolve_text`. Each tunes its own start penalty.
    drop_singletons: whether to leave out the entities of one mention on both sides when scoring, as in `compare`.

    >>> import corefkit
    >>> result = corefkit.evaluate(["string-match", "base"], corefkit.load_corpus("sample"), splits="tuning")
    >>> result.table().columns.tolist()
    ['NAM', 'NOM', 'PRE', 'PRO', 'ALL']
    >>> bool(result.gains("base", over="string-match").loc["PRO", "gain"] > 0)
    True
    >>> result.models["base"]["tuning", 0].beam
    20
    """
    if not isinstance(corpus, Corpus):
        raise CorefkitError(f'the corpus is a {type(corpus).__name__}; get one as with corefkit.load_corpus("sample")')
    if not isinstance(jobs, Integral) or jobs == 0:
        raise CorefkitError(f"jobs is {jobs!r}, but must be a number of processes")
    check_names([mentions], ("given", "predicted"), "kind of mentions called")
    seeds = None if seeds is None else _seeds(seeds)
    chosen, from_text = _systems(systems), mentions == "predicted"
    if from_text:
        if share_alpha:
            raise CorefkitError("share_alpha needs given mentions; give the systems one log_alpha instead")
        chosen = {label: bare_text.with_finder(system) for label, system in chosen.items()}
    held = splits_of(corpus, splits)
    seeded = {label: _seeded(system, seeds) for label, system in _typed_alike(chosen, held.values()).items()}
    with collecting_rarely(), Extracted(corpus) as memory:
        runs = {
            (label, name, seed): _Run(system, split, from_text)
            for label, of_seeds in seeded.items()
            for name, split in held.items()
            for seed, system in of_seeds.items()
        }
        groups = [list(seeded)] * share_alpha if isinstance(share_alpha, bool) else share_alpha
        runs = _at_shared_alphas(runs, groups, jobs, memory)
        finished = _finish(list(runs.values()), jobs, memory)
        keys = _keys(held.values(), memory)
    result = Result({label: [] for label in seeded}, {label: {} for label in seeded}, corpus.title)
    for (label, name, seed), (model, responses) in zip(runs, finished, strict=True):
        result.models[label][name, seed] = model
        for annotated, response in zip(held[name].held_out, responses, strict=True):
            given = name, seed, keys[id(annotated)], response
            result._answers[label].append(bare_text.answer(*given) if from_text else Answer.of(*given, label))
    if drop_singletons:
        for answer in (answer for answers in result._answers.values() for answer in answers):
            answer.entities, answer.key.entities = chains(answer.entities), chains(answer.key.entities)
        if not any(key.entities for key in keys.values()):
            raise CorefkitError("every entity of the key is a singleton, so drop_singletons leaves nothing to score")
    return result
