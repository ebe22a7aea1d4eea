import pytest

from reqlint.cache import Cache
from reqlint.progress import silent
from reqlint.workspace import Workspace
from reqlint_server import stages
from tests.server.specs import BEEP, NO_BEEP, markdown


def test_a_check_gives_way_to_typing_and_can_be_taken_up_again(monkeypatch):
    monkeypatch.setattr(stages, "FIRST_PATIENCE_SECONDS", -1)
    is_typing = True
    staged = stages.Stages(silent, lambda: is_typing)
    workspace = Workspace(cache=Cache(None), progress=staged.on_progress)
    workspace.set_files({"a.md": markdown(K_1=BEEP, K_2=NO_BEEP).encode()})
    with pytest.raises(stages.Outdated):
        next(staged.reports(workspace, ["a.md"]))

    is_typing = False
    ((report, whole),) = staged.reports(workspace, ["a.md"])
    assert whole
    assert [finding.rule for finding in report.findings] == ["contradiction"]
