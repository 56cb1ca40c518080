"""The system `encoder` behind the protocol and the commands."""

import json
import os
import shutil
import subprocess
import sys
from dataclasses import replace
from math import fsum

import pytest

from corefkit import CorefkitError, Partition, Resolver, compare, load_corpus, make_system, resolve_text
from corefkit.cli import main
from corefkit.document import Mention
from corefkit.support.errors import Unavailable
from corefkit.text import obstacle
from tests.sentences import document

pytestmark = pytest.mark.slow
SMALL = "sentence-transformers/all-MiniLM-L6-v2"


def test_the_encoders_part_shows_in_an_explanation(model, sample):
    text, added = sample.devtest[0].document, []
    for explanation in model.explain_all(text, range(len(text.mentions))):
        for candidate in explanation.candidates:
            assert fsum(c.weight for c in candidate.contributions) == pytest.approx(candidate.score)
            added += [c.weight for c in candidate.contributions if c.feature == "encoder"]
    assert min(added) < -0.1 < 0.1 < max(added)


def test_it_comes_back_from_its_file(model, sample, tmp_path):
    model.save(tmp_path / "model")
    loaded = Resolver.load(tmp_path / "model")
    assert loaded.pairs(sample.devtest).equals(model.pairs(sample.devtest))
    assert loaded.predict(sample.devtest, jobs=2) == model.predict(sample.devtest)


def test_hash_seed_threads_and_cache_do_not_matter(model, tiny, tmp_path):
    command = [
        "-m",
        "corefkit",
        "train",
        "sample",
        "--system",
        "encoder",
        "--encoder",
        tiny,
        "--out",
        tmp_path / "other",
    ]
    variables = {"PYTHONHASHSEED": "2", "OMP_NUM_THREADS": "2", "COREFKIT_CACHE": str(tmp_path)}
    subprocess.run([sys.executable, *command], env=os.environ | variables, check=True)
    model.save(tmp_path / "ours")
    assert (tmp_path / "ours").read_bytes() == (tmp_path / "other").read_bytes()


@pytest.mark.parametrize(
    "damage",
    [
        lambda state: state.update(linkers=[]),
        lambda state: state.update(linkers=[state["linkers"][0][:-400]]),
        lambda state: state.update(linkers=["no base64"]),
        lambda state: state["encoder"].update(heads=7),
        lambda state: state.pop("encoder"),
    ],
)
def test_a_damaged_model_is_refused(damage, model, tmp_path):
    model.save(path := tmp_path / "model")
    damage(state := json.loads(path.read_bytes()))
    path.write_text(json.dumps(state), encoding="utf-8")
    with pytest.raises(CorefkitError, match="damaged"):
        Resolver.load(path)


def test_an_encoder_may_move_but_not_change(model, tiny, make_encoder, sample, tmp_path):
    moved = Resolver.from_state(model.state()).set_params(encoder=shutil.copytree(tiny, tmp_path / "copy"))
    assert moved.predict(sample.devtest) == model.predict(sample.devtest)
    recipe = moved.recipe()
    make_encoder(tmp_path / "copy", seed=1)
    assert moved.recipe() != recipe
    with pytest.raises(CorefkitError, match="has changed"):
        moved.predict(sample.devtest)
    with pytest.raises(CorefkitError, match="not been fitted"):
        moved.set_params(encoder=tiny + "/.", seed=1).predict(sample.devtest)


def test_what_is_no_encoder_is_refused(tiny, sample, tmp_path):
    pickled = shutil.copytree(tiny, tmp_path / "pickled")
    (pickled / "model.safetensors").rename(pickled / "pytorch_model.bin")
    wordless = shutil.copytree(tiny, tmp_path / "wordless", ignore=shutil.ignore_patterns("token*", "vocab*"))
    for name in (tmp_path / "absent", tmp_path, pickled, wordless, "nobody/nothing"):
        with pytest.raises(Unavailable, match=f"cannot load the encoder {name}"):
            make_system("encoder", encoder=name).fit(sample.train)


@pytest.mark.parametrize(
    "kind, settings, cause",
    [
        ("gpt2", {}, "only from left to right"),
        ("bert", {"is_decoder": True, "intermediate_size": 16}, "only from left to right"),
        ("xlnet", {"d_head": 8, "d_inner": 16}, "how many subwords"),
        ("longformer", {"attention_window": 4, "intermediate_size": 16}, "attention to every other subword"),
    ],
)
def test_a_model_of_another_kind_is_refused(kind, settings, cause, tiny, sample, tmp_path):
    from transformers import AutoConfig, AutoModel

    bert = AutoConfig.from_pretrained(tiny)
    width = "d_model" if kind == "xlnet" else "hidden_size"
    sizes = {width: 16, "vocab_size": bert.vocab_size, "num_hidden_layers": 3, "num_attention_heads": 2}
    folder = shutil.copytree(tiny, tmp_path / kind)
    AutoModel.from_config(AutoConfig.for_model(kind, **sizes, **settings)).save_pretrained(folder)
    with pytest.raises(Unavailable, match=f"cannot load the encoder .*{cause}"):
        make_system("encoder", encoder=folder).fit(sample.train)


def test_a_tokenizer_that_reads_other_subwords_is_noticed(model, tiny, sample, tmp_path):
    from transformers import AutoTokenizer

    folder = shutil.copytree(tiny, tmp_path / "cased")
    AutoTokenizer.from_pretrained(tiny, do_lower_case=False).save_pretrained(folder)
    state = json.loads(json.dumps(model.state()))
    state["encoder"]["name"] = str(folder)
    with pytest.raises(CorefkitError, match="the way it splits words"):
        Resolver.from_state(state).predict(sample.devtest[:1])
    del state["encoder"]["subwords"], state["encoder"]["revision"]  # as in an older file, which cannot tell
    assert Resolver.from_state(state).predict(sample.devtest[:1])


@pytest.fixture
def name_device(tiny, monkeypatch):
    from corefkit.beyond.encoder.threads import device

    device.cache_clear()
    yield lambda name: monkeypatch.setenv("COREFKIT_DEVICE", name)
    device.cache_clear()


@pytest.mark.parametrize("name", ["gpu", "cuda:99", "meta"])
def test_a_device_that_is_not_there_is_refused_before_the_encoder_is_sought(name, name_device, sample):
    name_device(name)
    with pytest.raises(CorefkitError, match=f"^COREFKIT_DEVICE is '{name}'"):
        make_system("encoder", encoder="nobody/nothing").fit(sample.train)


def test_the_named_device_wins_over_a_gpu(name_device, monkeypatch):
    import torch

    from corefkit.beyond.encoder.network import tensor

    monkeypatch.setattr(torch.accelerator, "current_accelerator", lambda **_: torch.device("meta"))
    name_device("cpu")
    assert tensor([1.0]).device.type == "cpu"


def test_no_tensor_is_float64_which_apples_gpus_lack(tiny, sample, tmp_path, monkeypatch):
    import torch

    from corefkit.beyond.encoder import threads
    from corefkit.beyond.encoder.finder import fit_finder

    made = set()

    class Watch(torch.overrides.TorchFunctionMode):
        def __torch_function__(self, function, types, arguments=(), options=None):
            result = function(*arguments, **(options or {}))
            made.add(result.dtype if isinstance(result, torch.Tensor) else None)
            return result

    class WatchedPool(threads.ThreadPoolExecutor):  # a mode holds for one thread
        def submit(self, function, *arguments):
            def watched():
                with Watch():
                    return function(*arguments)

            return super().submit(watched)

    monkeypatch.setattr(threads, "ThreadPoolExecutor", WatchedPool)
    monkeypatch.setenv("COREFKIT_CACHE", str(tmp_path))
    text = sample.train[0].document
    with Watch():
        system = make_system("encoder", encoder=tiny).fit(sample.train[:1])
        system.predict([text])
        fit_finder(system, [text], [{mention.pieces[0] for mention in text.mentions}], [""])
    assert torch.float32 in made and torch.float64 not in made


def test_a_fit_on_one_device_does_not_stand_for_one_on_another(monkeypatch):
    recipes = set()
    for device in ("cpu", "cuda"):
        monkeypatch.setenv("COREFKIT_DEVICE", device)
        recipes.add(make_system("encoder").recipe())
    assert len(recipes) == 2


def test_empty_nodes_and_empty_documents(model):
    text = document("(S (NP (NNP Al)) (VP (VBD left)))", "(S (NP (PRP He)) (VP (VBD ran)))")
    spans = [((0, 0),), ((0, 4),), ((0, 1),), ((0, 1), (3, 4)), ((2, 2),), ((2, 3),), ((4, 4),)]
    mentions = sorted((Mention(pieces, entity_type="person") for pieces in spans), key=Mention.position)
    full, empty = model.predict([replace(text, mentions=tuple(mentions)), document()])
    assert (len(full.labels()), empty) == (len(spans), Partition([]))


@pytest.mark.parametrize("language", ["en", "zh"])
def test_it_learns_from_one_document(language, tiny):
    corpus = load_corpus("sample", language)
    corpus = replace(corpus, train=corpus.train[:1], devtest=corpus.train[:1])
    responses = make_system("encoder", encoder=tiny).fit(corpus.train).predict(corpus.devtest)
    assert compare(corpus.devtest, {"it": responses}).table().ALL["it"] > 80


def test_plain_text_with_a_pretrained_model(tiny, lacking, tmp_path):
    from huggingface_hub import try_to_load_from_cache

    if reason := obstacle("en") or (not try_to_load_from_cache(SMALL, "model.safetensors") and f"{SMALL} is not here"):
        lacking(reason)
    path = str(tmp_path / "model")
    assert not main(["train", "sample", "--system", "encoder", "--encoder", SMALL, "--plain-text", "--out", path])
    model = Resolver.load(path)
    found = resolve_text(model, clean := "Mary opened the door. She saw a dog, and she fed it.")
    entities = [[clean[start:end] for start, end in entity] for entity in found.spans()]
    assert ["Mary", "She", "she"] in entities and any("the door" in entity for entity in entities)
    assert (
        resolve_text(model, clean.replace("Mary", "**Ma\u00adry**").replace("dog", "_dog_")).response == found.response
    )
    assert resolve_text(model, " ").spans() == []


def test_the_study_runs(tiny, sample):
    from corefkit.study import encoder

    tables = encoder.syntax(replace(sample, train=sample.train[::4]), tiny, seeds=1, jobs=2)
    assert tables.keys() | {"plain text", "plain text, gains"} == encoder.stored().keys()
    for name, table in tables.items():
        assert list(table) == list(encoder.stored()[name])
    gains = tables["syntax, ALL"]
    assert gains.gain.tolist() == pytest.approx((gains["with"] - gains.without).tolist())
