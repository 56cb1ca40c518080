"""What `reproduce` says of its corpora and their scores: on the screen, and in a report without the overview."""

from collections.abc import Sequence

import pandas as pd

from corefkit.batch import report
from corefkit.batch.fits import Fits, Pair, Rows, Studied
from corefkit.batch.parameters import Parameters
from corefkit.study import design, headline

LICENSED = (
    "The responses, the notebooks and the cached models quote your corpus. "
    "If it is licensed, share them only as its licence allows."
)
HELD_OUT = (
    "F without syntax (base) and with it (base+synt), and the gain with its 95% interval. "
    "The two share one start penalty."
)
DEVTEST = (
    "F of each system on the devtest. Here each has a start penalty of its own, "
    "so even on the same documents the gain can differ from that above."
)


def _warning(no_verdict: str) -> list[str]:
    return [f"Warning: {no_verdict}"] * bool(no_verdict)


def notices(corpora: Sequence[Studied], settings: Parameters) -> list[str]:
    found = settings.notices([studied.source for studied in corpora])
    found += [LICENSED] * any(studied.about.kind in ("own", "ace") for studied in corpora)
    return found + [notice for studied in corpora for notice in _warning(studied.no_verdict)]


def _late_notices(studied: Studied, pair: Pair) -> list[str]:
    """What only a fit can show."""
    return [] if studied.no_verdict else _warning(pair.no_verdict)


def introduction(studied: Studied) -> str:
    shares = ", ".join(f"{name} {share:.1f}%" for name, share in studied.recognised.items())
    notes = " ".join([f"  {studied.about.title}:", *studied.about.notes])
    return f"{notes}\n    Training mentions by type, and those for which each syntactic group fires: {shares}"


def devtest_f(corpus: Fits) -> dict[str, float]:
    """Over all mentions, by system."""
    return {s.system: s.f for s in corpus.systems.scores if (s.split, s.mention_type) == ("devtest", "ALL")}


def _held_out(pair: Pair, rows: Rows) -> dict[str, str]:
    f = {s.system: f"{s.f:.2f}" for s in rows.scores if s.mention_type == "ALL"}
    gain = "no verdict" if pair.no_verdict else rows.gain
    return {**f, "gain": gain, "scored on": design.HELD_OUT[rows.scores[0].split]}


def line(studied: Studied, pair: Pair, held_out: Rows) -> str:
    """Once the paper's pair has been held out."""
    found = _held_out(pair, held_out)
    gain = found["gain"] if pair.no_verdict else f"gain {found['gain']}"
    scores = f"base {found['base']}, base+synt {found['base+synt']}"
    return "\n".join([f"{studied.about.title}, {found['scored on']}: {scores}, {gain}", *_late_notices(studied, pair)])


def tables(corpora: Sequence[Fits]) -> list[str]:
    titles = [corpus.studied.about.title for corpus in corpora]
    held_out = pd.DataFrame([_held_out(corpus.pair, corpus.held_out[0]) for corpus in corpora], titles)
    devtest = pd.DataFrame(map(devtest_f, corpora), titles).map("{:.1f}".format)
    gains = headline.from_gains(row for c in corpora for rows in (c.systems, *c.held_out) for row in rows.gains)
    return [
        *(report.notice(text) for corpus in corpora for text in _late_notices(corpus.studied, corpus.pair)),
        *([report.table(gains, headline.CAPTION)] if len(gains) else []),
        report.table(held_out, HELD_OUT),
        report.table(devtest, DEVTEST),
    ]
