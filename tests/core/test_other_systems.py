"""Windows paths and URIs, by the standard library's and pygls' rules for them, on any system."""

import ntpath
import posixpath
from pathlib import PureWindowsPath
from types import SimpleNamespace

import pytest

from reqlint import config
from reqlint.errors import ReqlintError
from reqlint.reports import paths
from reqlint_server import disk, sources


class ResolvedWindowsPath(PureWindowsPath):
    def resolve(self):
        return self


@pytest.fixture
def windows(monkeypatch):
    system = SimpleNamespace(path=ntpath, getcwd=lambda: r"C:\work\shop\docs")
    for module in (config, paths, disk, sources):
        monkeypatch.setattr(module, "os", system)
    monkeypatch.setattr(sources, "Path", PureWindowsPath)
    monkeypatch.setattr("pygls.uris.IS_WIN", True)


@pytest.mark.parametrize(
    ("root", "shown"),
    [
        (r"C:\work\shop", "../specs/a.md"),
        (r"c:\WORK\shop\docs", "specs/a.md"),
        (r"D:\shop", "D:/shop/specs/a.md"),
        (r"\\files\share\shop", "//files/share/shop/specs/a.md"),
    ],
)
def test_reported_paths_have_forward_slashes_from_any_drive(windows, root, shown):
    assert paths.from_here(PureWindowsPath(root), "specs/a.md") == shown


def test_paths_on_two_drives_are_refused(windows):
    with pytest.raises(ReqlintError, match="different drives"):
        config.find_root([ResolvedWindowsPath(r"C:\a"), ResolvedWindowsPath(r"D:\b")])


@pytest.mark.parametrize(
    ("uri", "path"),
    [
        ("file:///c%3A/my%20shop/a.md", r"C:\my shop\a.md"),  # As VS Code spells it.
        ("file:///C:/my%20shop/a.md", r"C:\my shop\a.md"),
        ("file://files/share/caf%C3%A9.md", r"\\files\share\café.md"),
    ],
)
def test_each_spelling_of_a_uri_names_one_file(windows, uri, path):
    file = PureWindowsPath(path)
    assert sources.path_of(uri) == file
    assert sources.path_of(disk.uri_of(file, file.parent)) == file


def test_a_backslash_is_part_of_a_name_elsewhere(monkeypatch, tmp_path):
    monkeypatch.setattr(paths, "os", SimpleNamespace(path=posixpath, getcwd=tmp_path.as_posix))
    assert paths.from_here(tmp_path, "a\\b.md") == "a\\b.md"
