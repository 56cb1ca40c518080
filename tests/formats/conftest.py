import pytest
from hypothesis import strategies as st

from corefkit import formats

CONLL = """\
#begin document (story); part 000
story\t0\t0\tZoë\tNNP\t(TOP(S(NP-SBJ*)\t-\t-\t-\tAnn\t(PERSON)\t(7)
story\t0\t1\tfed\tVBD\t(VP*\tfeed\t01\t-\tAnn\t*\t-
story\t0\t2\ther\tPRP$\t(NP*\t-\t-\t-\tAnn\t*\t(3|(7)
story\t0\t3\tcat\tNN\t*))))\t-\t-\t-\tAnn\t*\t3)

story\t0\t0\tIt\tPRP\t(TOP(S(NP*)\t-\t-\t-\tBo\t*\t(3)
story\t0\t1\tpurred\tVBD\t(VP*)))\t-\t-\t-\tBo\t*\t-

#end document
"""

CONLLU = """\
# newdoc id = story
# global.Entity = eid-etype-head-other
# speaker = Ann
1\tZoë\tZoë\tPROPN\tNNP\t_\t2\tnsubj\t_\tEntity=(e7-person-1)
2\tfed\tfeed\tVERB\tVBD\tTense=Past\t0\troot\t_\t_
3\ther\tshe\tPRON\tPRP$\t_\t4\tnmod:poss\t_\tEntity=(e3-animal-2(e7-person-1)
4\tcat\tcat\tNOUN\tNN\t_\t2\tobj\t_\tEntity=e3)|SpaceAfter=No

# speaker = Bo
1\tIt\tit\tPRON\tPRP\t_\t2\tnsubj\t_\tEntity=(e3-animal-1)
2\tpurred\tpurr\tVERB\tVBD\t_\t0\troot\t_\t_

"""

JSONL = (
    '{"doc_key": "story", "sentences": [["Zoë", "fed", "her", "cat"], ["It", "purred"]], '
    '"speakers": [["Ann", "Ann", "Ann", "Ann"], ["Bo", "Bo"]], "clusters": [[[0, 0], [2, 2]], [[2, 3], [4, 4]]]}\n'
)


@pytest.fixture(scope="session")
def story():
    """One document in each format, by extension."""
    return {".conll": CONLL, ".conllu": CONLLU, ".jsonl": JSONL}


@pytest.fixture
def save(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


@pytest.fixture
def load(save):
    """The one document of a file with this name and content."""

    def read(name, content):
        (annotated,) = formats.read(save(name, content))
        return annotated

    return read


@pytest.fixture(scope="session")
def entities():
    """A document's entities as the words of their mentions."""

    def spelled(annotated):
        document = annotated.document
        return [[" ".join(document.words(document.mentions[m])) for m in entity] for entity in annotated.entities]

    return spelled


@pytest.fixture(scope="session")
def damaged():
    """A strategy for a text in which up to three stretches were cut or replaced."""
    junk = st.sampled_from(["", "", *'()[]{}<>|-_.,"#=&0129²é \t\n', "null", "-1", "1.1", "[1/2]", "9" * 5000])

    @st.composite
    def damage(draw, text):
        chance = draw(st.randoms(use_true_random=True))
        for _ in range(draw(st.integers(1, 3))):
            start = chance.randrange(len(text) + 1)
            text = text[:start] + draw(junk) + text[start + chance.choice([0, 1, 1, 2, 5, 40, 400]) :]
        return text

    return damage
