"""The two may not both hold, but reqlint is not sure enough to stop a commit.

Read both. If they clash, mend one; if they do not, accept the pair. The `error` and `warning`
thresholds set where this rule begins and ends.
"""

from reqlint.model import Rule, Verdict
from reqlint.rules.contradiction import clashing_spans
from reqlint.rules.pair import Opinion, Pair
from reqlint.rules.wording import pointing
from reqlint.settings import Thresholds


def believe(pair: Pair, opinion: Opinion, thresholds: Thresholds) -> Verdict | None:
    if opinion.conflict < thresholds.warning:
        return None
    reason = "{} may not hold together with {}"
    return pointing(Rule.POSSIBLE_CONTRADICTION, pair, clashing_spans(pair), reason)


def doubted(verdict: Verdict) -> Verdict:
    reason = f"{verdict.message}, if both speak of one thing"
    return verdict._replace(rule=Rule.POSSIBLE_CONTRADICTION, message=reason, proved=False)
