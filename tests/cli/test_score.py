import csv
import json
import subprocess
import sys

import pytest

from corefkit.cli import main

KEY = [[0, 1, 2], [3, 4]]


@pytest.fixture
def save(tmp_path):
    """Writes documents whose mentions are single words; an entity is a list of their positions."""

    def write(name, words="abcdef", types=None, **documents):
        with open(tmp_path / name, "w", encoding="utf-8") as file:
            for doc_key, entities in documents.items():
                record = {"doc_key": doc_key, "sentences": [list(words)]}
                record["clusters"] = [[[word, word] for word in entity] for entity in entities]
                record["mention_types"] = types and [[types[word] for word in entity] for entity in entities]
                print(json.dumps(record), file=file)
        return tmp_path / name

    return write


@pytest.fixture
def score(capsys):
    def run(*arguments, status=0):
        capsys.readouterr()
        assert main(["score", *map(str, arguments)]) == status
        out, err = capsys.readouterr()
        if status:
            assert not out and err.count("\n") == 1
        return json.loads(out) if "--json" in arguments and out else out, err

    return run


@pytest.mark.slow
def test_all_91_results_of_the_reference_scorers_suite(scorer_cases, score):
    with open(scorer_cases / "expected.tsv", encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    assert len(rows) == 91
    for row in rows:
        found = score(scorer_cases / row["key"], scorer_cases / row["response"], "--json")[0][row["metric"]]
        assert found == pytest.approx({part: float(row[part]) for part in found}, abs=2e-5), row
    lea = score(scorer_cases / "TC-A.key", scorer_cases / "TC-A-4.response", "--json")[0]["lea"]
    assert lea["f1"] == pytest.approx(0.3636, abs=5e-5)


def test_json_has_unrounded_fractions(save, score):
    report, warnings = score(save("key", d=KEY), save("response", d=[[0, 1], [2, 3, 4, 5]]), "--json")
    assert list(report) == ["muc", "bcub", "ceafm", "ceafe", "blanc", "lea", "conll"] and not warnings
    assert report["muc"] == {"recall": 2 / 3, "precision": 2 / 4, "f1": pytest.approx(4 / 7, abs=1e-15)}
    assert report["conll"] == {"f1": pytest.approx(sum(report[name]["f1"] for name in ("muc", "bcub", "ceafe")) / 3)}


def test_the_table_shows_percentages_and_counts(save, score):
    table, _ = score(save("key", d=KEY), save("response", d=[[0, 1], [2, 3, 4, 5]]))
    assert "MUC 66.67 50.00 57.14 2 / 3 2 / 4" in " ".join(table.split())


def test_ace_value_needs_the_same_mentions_with_types(save, score):
    key = save("key", types=["NAM", "PRO", "NOM", "NAM", "PRO"], d=KEY)
    response = save("response", d=[[0, 2], [1, 3, 4]])
    assert score(key, response, "--json")[0]["ace_value"] == pytest.approx({"mention": 0.963, "level": 0.969}, abs=5e-4)
    assert score(key, response, "--json", "--weight", "PRO=0")[0]["ace_value"] == {"mention": 1, "level": 1}
    assert "ace_value" not in score(key, save("fewer", d=[[0, 2]]), "--json")[0]
    assert "no effect" in score(response, response, "--weight", "PRO=0")[1]
    assert "not a mention type" in score(key, response, "--weight", "X=1", status=1)[1]


@pytest.mark.parametrize("extension", [".conll", ".conllu"])
def test_key_and_response_may_differ_in_format_and_in_order(extension, save, score, tmp_path):
    words = ["a", "New York", "(", "d", "e"]
    main(["convert", str(save("in", words, e=[[0, 4]], d=KEY)), "--out", str(tmp_path / f"response{extension}")])
    report, warnings = score(save("key", words, d=KEY, e=[[0, 4]]), tmp_path / f"response{extension}", "--json")
    assert report["conll"]["f1"] == 1 and not warnings


def test_a_lacking_document_is_all_missed_and_an_extra_one_is_not_scored(save, score):
    key, response = save("key", d=KEY, e=KEY), save("response", d=KEY, f=KEY)
    assert "document 'f' is 'e' in the key; give both the same name" in score(key, response, status=1)[1]
    response.write_bytes(save("d", d=KEY).read_bytes() + save("f", "uvwxyz", f=KEY).read_bytes())
    report, warnings = score(key, response, "--json", "--per-document")
    assert (report["ceafm"]["recall"], report["ceafm"]["precision"]) == (0.5, 1)
    assert {name: scores["muc"]["f1"] for name, scores in report["documents"].items()} == {"d": 1, "e": 0}
    assert "lacks 1 document (e)" in warnings and "has 1 document (f)" in warnings


def test_names_that_differ(save, score):
    assert score(save("key", d=KEY, d_1=KEY), save("e2e", d_0=KEY, d_1=KEY), "--json")[0]["muc"]["f1"] == 1
    assert "the words are the same" in score(save("key", d=KEY), save("response", e=KEY))[1]
    assert "no document is in the key" in score(save("key", d=KEY), save("response", "uvwxyz", e=KEY), status=1)[1]


@pytest.mark.parametrize(
    ("words", "message"),
    [("abcdeX", "word 6 (after 'c d e') is 'X' here but 'f' in the key"), ("abcde", "is missing here but 'f'")],
)
def test_different_tokens_are_an_error_that_shows_the_first(words, message, save, score):
    assert message in score(save("key", d=KEY), save("response", words, d=KEY), status=1)[1]


@pytest.mark.parametrize("response", [{}, {"d": []}])
def test_an_empty_response_is_legal(response, save, score):
    report, _ = score(save("key", d=KEY), save("response", **response), "--json")
    assert {value for parts in report.values() for value in parts.values()} == {0}


def test_all_singletons_are_legal(save, score):
    key = save("key", d=[[0], [1]])
    assert [score(key, key, "--json")[0][name]["f1"] for name in ("muc", "bcub", "blanc")] == [0, 1, 1]


def test_singletons_on_one_side_only_are_pointed_out_and_can_be_dropped(save, score):
    key, response = save("key", d=KEY), save("response", d=[*KEY, [5]])
    assert "has singletons and the key has none; --drop-singletons" in score(key, response)[1]
    assert "the key has singletons" in score(response, key)[1]
    assert score(key, response, "--json", "--drop-singletons") == score(key, key, "--json")


@pytest.mark.parametrize("content", ["It rains.", "1\ta" + "\t_" * 8], ids=["prose", "a parser's output"])
def test_a_file_of_another_kind_never_scores_zero(content, save, score, tmp_path):
    (tmp_path / "d.response").write_text(content, encoding="utf-8")
    assert "d.response" in score(save("key", "a", d=[[0]]), tmp_path / "d.response", status=1)[1]


def test_two_responses_are_compared_by_every_metric(save, score):
    def corpus(name, entities):
        return save(name, types=["NAM"] * 5, **dict.fromkeys("stuvwxyz", entities))

    paths = corpus("key", KEY), corpus("worse", [[0, 1], [2, 3, 4]]), corpus("better", KEY)
    report, _ = score(*paths, "--json")
    assert report["first"] == score(*paths[:2], "--json")[0]
    assert len(report["difference"]) == 9
    for name in report["first"].keys() - {"ace_value"}:
        gain = 1 - report["first"][name]["f1"]
        # All eight documents gain alike: only swapping none or all of them makes as large a difference.
        found = report["difference"][name]
        assert (found["difference"], found["p"]) == pytest.approx((gain, 2 / 2**8)) and 0 < found["low"] < gain
    table, _ = score(*paths, "--per-document")
    assert "CEAF-m 80.00 100.00 +20.00 +7.16 to +32.84" in " ".join(table.split())


@pytest.mark.parametrize("key", [{}, {"d": []}])
def test_a_key_without_mentions_is_refused(key, save, score):
    assert "key: the key marks no mention" in score(save("key", **key), save("response", d=KEY), status=1)[1]


def test_so_is_one_that_has_none_left(save, score):
    key = save("key", d=[[0], [1]])
    assert "only singletons, so --drop-singletons leaves" in score(key, key, "--drop-singletons", status=1)[1]


def test_scoring_imports_nothing_heavy(save):
    key = str(save("key", d=KEY))
    program = f"import sys, corefkit.cli; corefkit.cli.main(['score', {key!r}, {key!r}]); print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout.split()
    assert "corefkit.metrics" in modules and not {"numpy", "scipy", "nltk", "sklearn", "pandas"} & set(modules)
