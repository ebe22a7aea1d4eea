"""Statements whose conflicts are proved, so that no test hangs on a model's opinion."""

import json
import os
import subprocess
import sys

BEEP = "The kettle shall beep when the water boils."
NO_BEEP = "The kettle shall not beep when the water boils."
LONG = "Passwords shall be at least 12 characters long."
SHORT = "Passwords shall be at most 8 characters long."
UNRELATED = "Invoices shall be archived in the finance portal."
CONTRADICTION = ["contradiction"]


def markdown(**items):
    return "".join(f"- **{name.replace('_', '-')}**: {text}\n" for name, text in items.items())


def yaml(**items):
    entries = (
        f"  - id: {name.replace('_', '-')}\n    text: {text}\n" for name, text in items.items()
    )
    return "requirements:\n" + "".join(entries)


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode())
    return path


def conflicting_files(root):
    return write(root / "a.md", markdown(K_1=BEEP)), write(root / "b.md", markdown(K_2=NO_BEEP))


def git(root, *arguments):
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    environment = {key: value for key, value in os.environ.items() if not key.startswith("GIT_")}
    environment |= {"GIT_CONFIG_GLOBAL": os.devnull}
    subprocess.run(
        ["git", *identity, *arguments], cwd=root, env=environment, check=True, capture_output=True
    )


def command_line_report(root):
    command = [sys.executable, "-m", "reqlint", "check", "--format", "json"]
    return json.loads(subprocess.run(command, cwd=root, capture_output=True).stdout)


def marks_of_report(root, report):
    return sorted(
        (
            (root / side["path"]).as_uri(),
            (side["line"] - 1, side["column"] - 1, side["end_line"] - 1, side["end_column"] - 1),
            finding["rule"],
            finding["fingerprint"],
        )
        for finding in report["findings"]
        for side in finding["sides"]
    )


def marks_of_editor(editor):
    return sorted(
        (address, corners(each["range"]), each["code"], each.get("data", {}).get("fingerprint", ""))
        for address, diagnostics in editor.diagnostics.items()
        for each in diagnostics
    )


def corners(span):
    return tuple(span[end][axis] for end in ("start", "end") for axis in ("line", "character"))
