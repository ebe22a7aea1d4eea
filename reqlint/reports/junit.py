"""JUnit XML: a suite for each file, and a failing case for each finding that counts."""

import re
from collections import defaultdict
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from reqlint.model import Finding, Problem, Report
from reqlint.reports import phrases, text
from reqlint.reports.terminal import printable

NOT_IN_XML = re.compile("[\ufffe\uffff]")


def render(report: Report) -> str:
    cases: dict[str, list[Element]] = defaultdict(list)
    for problem in report.problems:
        cases[problem.path].append(_error(problem))
    for finding in report.findings:
        if finding.new:
            cases[finding.sides[0].path].append(_failure(finding))
    # Some services take a report without cases for a failed run.
    if not cases:
        cases["reqlint"].append(Element("testcase", name="no conflicts", classname="reqlint"))
    suites = Element("testsuites", name="reqlint")
    for path in sorted(cases):
        SubElement(suites, "testsuite", name=printable(path)).extend(cases[path])
    for group in (suites, *suites):
        for count, tag in (("tests", "testcase"), ("failures", "failure"), ("errors", "error")):
            group.set(count, str(len(group.findall(f".//{tag}"))))
    indent(suites)
    document = NOT_IN_XML.sub("\ufffd", tostring(suites, encoding="unicode"))
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{document}\n'


def _failure(finding: Finding) -> Element:
    side = finding.sides[0]
    case = _case(f"{finding.rule} {finding.fingerprint}", side.path, side.line)
    failure = SubElement(case, "failure", type=finding.severity, message=phrases.one_line(finding))
    failure.text = "".join(piece for piece, _ in text.described(finding)).rstrip()
    return case


def _error(problem: Problem) -> Element:
    case = _case(f"line {problem.line} can be read", problem.path, problem.line)
    SubElement(case, "error", message=printable(problem.message))
    return case


def _case(name: str, path: str, line: int) -> Element:
    file = printable(path)
    return Element("testcase", name=name, classname=file, file=file, line=str(line))
