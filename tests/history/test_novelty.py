"""What happens when only headings change, with judges that stand for a wavering verifier."""

import pytest

from reqlint.history.lineage import Lineage
from reqlint.history.novelty import dated
from reqlint.history.rewording import ALMOST_EQUAL, SIMILAR, likeness
from reqlint.model import Clash, Finding, Requirement, Rule, Severity, Verdict
from tests.history.projects import BEEP, HARMLESS, NO_ORDER, ORDER, SHORT


def under(*headings):
    return tuple(
        Requirement("a.md", line, 1, line, 9, text, context=(heading,))
        for line, (text, heading) in enumerate(zip((BEEP, ORDER), headings, strict=True), 1)
    )


def is_new(before, after, clashes):
    verdict = Verdict(Rule.CONTRADICTION, "")
    finding = Finding(verdict.rule, Severity.ERROR, "", after, ((), ()), "0")

    def judge(pairs):
        return [Clash(*pair, verdict) if clashes(*pair) else None for pair in pairs]

    return dated([finding], [Lineage(before, after)], judge)[0].new


@pytest.mark.parametrize("former", [("Shop", "Shop"), ("Shop", "Kitchen")])
def test_a_flip_over_a_new_heading_is_old(former):
    assert not is_new(under(*former), under("Site", "Site"), lambda a, _: a.context == ("Site",))


def test_a_pair_that_headings_had_kept_apart_is_new():
    assert is_new(under("Pump", "Fan"), under("Site", "Site"), lambda a, b: a.context == b.context)


@pytest.mark.parametrize(
    ("first", "second", "least", "under"),
    [
        (BEEP, BEEP.replace("the water", "teh water"), ALMOST_EQUAL, 2),
        (SHORT, SHORT.replace("8", "eight"), SIMILAR, 2),
        (BEEP, "When the water boils, the kettle must emit a beep.", SIMILAR, 2),
        (BEEP, HARMLESS, 0, SIMILAR),
        (ORDER, NO_ORDER, 0, 0.01),
        (SHORT, SHORT.replace("8", "9"), 0, 0.01),
    ],
)
def test_likeness(first, second, least, under):
    assert least <= likeness(first, second) < under
