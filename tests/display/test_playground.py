import re

import nbformat
import pytest
from selenium.webdriver import Keys
from selenium.webdriver.common.by import By

from corefkit import CorefkitError, load_corpus, make_system
from corefkit.display import parsed, playground, text_of
from corefkit.display.playground import Player, _widget
from corefkit.features import SYNTACTIC
from corefkit.languages import profile_for
from corefkit.syntax import parser
from corefkit.syntax.marked import parse_marked
from corefkit.text import obstacle
from tests.display.test_jupyterlab import find, lab, until  # noqa: F401  (lab is a fixture)

TEXT = "[Bill] arrived. [John] likes [him]."


@pytest.fixture
def spacy(lacking):
    if reason := obstacle("en"):
        lacking(reason)


def mentions(text, known):
    document = parse_marked(text, profile_for("en"), known)
    return [(text_of(document, m), mention.entity_type) for m, mention in enumerate(document.mentions)]


@pytest.mark.parametrize(
    "text", ["[Ann] sold [[her] boat|object].", "[ Ann |Person] sold\r\n[[[her]] boat | OBJECT] .\n"]
)
def test_brackets_nest_and_a_mention_is_a_person_unless_it_says_otherwise(text, spacy):
    assert mentions(text, ["object", "person"]) == [("Ann", "person"), ("her boat", "object"), ("her", "person")]


def test_a_person_is_spelled_as_the_model_spells_it(spacy):
    assert mentions("[Ann]'s [town|gpe]", ["GPE", "PER"]) == [("Ann", "PER"), ("town", "GPE")]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no mentions"),
        ("Ann left.", "no mentions"),
        ("[Ann left.", "nothing closes"),
        ("Ann] left.", "nothing opens"),
        ("[An]n left.", "not whole words"),
        ("Ann [] left.", "not whole words"),
        ("[ ]", "not whole words"),
        ("[Ann|persn] left.", "write one of .*person"),
    ],
)
def test_a_slip_is_explained(text, message, systems, spacy):
    with pytest.raises(CorefkitError, match=message):
        playground(systems, text)


def test_the_still_picture_has_each_models_entities_decision_and_tree(systems, english, spacy):
    still = playground(systems | {"rule": make_system("string-match").fit(english.train)}, TEXT)
    assert still._repr_mimebundle_() == {}
    assert len(re.findall(r"him.*\(#2\) (?:joins|starts)", still.text)) == still.text.count("Features: ccmd") == 3


def test_it_saves_its_still_picture(systems, spacy, tmp_path):
    playground(systems, TEXT).save(tmp_path / "page.html")
    assert "The link through" in (tmp_path / "page.html").read_text(encoding="utf-8")


def test_without_spacy_it_says_what_to_install(systems, monkeypatch):
    monkeypatch.setattr(parser, "find_spec", lambda name: None)
    assert "`pip install spacy` and `python -m spacy download en_core_web_sm`" in playground(systems, TEXT).text


def test_without_a_parser_for_the_language_it_names_no_flag_of_a_command():
    said = playground(make_system("string-match").fit(load_corpus("sample", "ar").train), "[ولد] جاء").text
    assert "no parser for Arabic" in said and "--" not in said


def test_typed_text_and_a_models_name_stay_text(systems, spacy):
    html = playground({"<u>": systems["base"]}, "[<u>Ann</u>] saw [it].").html
    assert "&lt;u&gt;" in html and "<u>" not in html


def test_a_group_that_is_off_takes_just_its_own_weights_out_of_the_score(systems, spacy):
    player = Player(model := systems["base+synt"])
    document = player.read("[John] likes [him].")
    (before,) = model.explain(document, 1).candidates
    (after,) = player.adjusted(0.0, SYNTACTIC).explain(document, 1).candidates
    syntactic = set(model.weights().query("group in @SYNTACTIC").feature)
    taken = sum(part.weight for part in before.contributions if part.feature in syntactic)
    assert taken != 0 and after.score == pytest.approx(before.score - taken)
    assert model.explain(document, 1).candidates == (before,) and model.log_alpha_ == -0.8


def test_the_picture_follows_each_control(systems, spacy):
    _, text, mention, sliders, switches, shown = _widget({"": Player(systems["base+synt"])}, TEXT).children
    (slider,) = sliders.children
    for log_alpha, outcome in ((slider.min, "joins the entity"), (slider.max, "starts an entity")):
        slider.value = log_alpha
        assert outcome in shown.value
    weights = shown.value.count("ccmd")
    next(switch for switch in switches.children if switch.description == "binding").value = False
    assert shown.value.count("ccmd") < weights
    mention.value = 0
    assert "(#0) starts" in shown.value
    text.value = "[Ann] saw [her"
    assert "nothing closes" in shown.value
    text.value += "self]."
    assert mention.label == "#1 herself" and "(#1) starts" in shown.value


@pytest.mark.slow
def test_in_jupyterlab(browser, lab, spacy):  # noqa: F811
    source = f"""import corefkit, corefkit.display
model = corefkit.make_system("base+synt", log_alpha=0).fit(corefkit.load_corpus("sample").train)
corefkit.display.playground(model, {TEXT!r})"""
    lab("playground.ipynb", [nbformat.v4.new_code_cell(source)])
    browser.execute_script("jupyterapp.commands.execute('notebook:run-all-cells')")
    find(browser, ".widget-textarea textarea")[0].send_keys(" [He] left.")
    until(browser, lambda: "(#3)" in browser.find_elements(By.CSS_SELECTOR, ".widget-html-content")[-1].text)
    find(browser, ".noUi-handle")[0].send_keys(Keys.END)
    until(browser, lambda: "(#3) starts" in browser.find_elements(By.CSS_SELECTOR, ".widget-html-content")[-1].text)


def test_a_question_has_one_verb_phrase(systems, spacy):
    picture = playground(systems["base"], "Did [John] hurt [himself]?").text
    assert picture.count("(VP ") == 1 and "path is NP → VP → S." in picture


@pytest.mark.parametrize("typed", ["[{}_i]", "[{}]_i", "[{}ᵢ]", "[{}]_{{i/*j}}", "[{}₁|person]"])
def test_a_textbooks_indices_change_nothing(typed, systems, spacy):
    text = f"Well, {typed.format('John')}, did {typed.format('he')} hurt {typed.format('himself')}?"
    assert playground(systems, text).text == playground(systems, "Well, [John], did [he] hurt [himself]?").text
    assert parsed("Did John_i hurt himselfᵢ?") == parsed("Did John hurt himself?")
