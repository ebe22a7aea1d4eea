import os

from reqlint.model import Finding, Problem, Report, Requirement, Rule, Severity

AWKWARD_TEXT = (
    "::error file=x::a%0Ab \x1b[31m ##[group] </td></script><img src=x onerror=alert(1)>"
    " & ]]> [link](2) {0} \\ `code` \u202e\u2028\x00\uffff 😀 shall"
)
AWKWARD_PATH = "::a b,c%\n<i>" + os.fsdecode(b"\xff") + ".md"


def side(path, line, text="The door shall open.", name=None):
    return Requirement(path, line, 3, line, 3 + len(text), text, name)


def finding(number, first, second, rule=Rule.CONTRADICTION, severity=Severity.ERROR, new=True):
    marks = ((9, 14),), ((9, 14),)
    return Finding(rule, severity, "they clash", (first, second), marks, f"{number:012x}", new)


def awkward():
    odd = side(AWKWARD_PATH, 1, AWKWARD_TEXT, AWKWARD_TEXT)._replace(context=(AWKWARD_TEXT,))
    remark = Problem(AWKWARD_PATH, 1, AWKWARD_TEXT)
    found = finding(1, odd, odd._replace(line=2, end_line=2))._replace(message=AWKWARD_TEXT)
    return Report(2, (found,), (remark,), (remark,), comparison=AWKWARD_TEXT, changes_only=True)


def flood(count):
    """One requirement against many, and last of all a pair of two others."""
    many = [finding(n, side("a.md", 1), side("b.md", n)) for n in range(1, count)]
    return Report(count + 2, (*many, finding(count, side("c.md", 1), side("c.md", 2))))
