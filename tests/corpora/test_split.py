from hypothesis import given
from hypothesis import strategies as st

from corefkit.document import Annotated, Document, Partition
from corefkit.support.splitters import last_quarter


def dated(name, date, source):
    return Annotated(Document(name, ()), Partition([]), date=date, source=source)


def test_the_last_quarter_of_each_source_is_rounded_up():
    news = [dated(name, f"200{year}", "news") for name, year in zip("abcde", (5, 1, 4, 2, 3), strict=True)]
    talk = [dated(name, "1990", "talk") for name in "zyxw"]
    train, devtest = last_quarter(talk + news)
    assert [a.document.name for a in train] == list("bdewxy")
    assert [a.document.name for a in devtest] == list("caz")


@given(st.lists(st.tuples(st.sampled_from("123"), st.sampled_from("xy"))), st.randoms())
def test_nothing_is_lost_and_training_precedes_the_devtest_in_any_order(rows, random):
    documents = [dated(str(number), *row) for number, row in enumerate(rows)]
    train, devtest = last_quarter(documents)
    assert len(train + devtest) == len(documents) and set(train + devtest) == set(documents)
    assert all(early.date <= late.date for early in train for late in devtest if early.source == late.source)
    assert last_quarter(random.sample(documents, len(documents))) == (train, devtest)
