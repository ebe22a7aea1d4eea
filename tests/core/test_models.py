import os
import shutil
import socket
import subprocess
import sys

import pytest

from reqlint import ReqlintError, Settings, compare
from reqlint.progress import silent
from reqlint.similarity import download
from reqlint.similarity.encoder import Encoder
from reqlint.verifier import ADAPTER_FILE, SHIPPED_FOLDER, Verifier

PAIR = "The door shall lock at night.", "The door shall never be locked at night."


def run_compare(folder, **environment):
    command = [sys.executable, "-m", "reqlint", "compare", *PAIR]
    return subprocess.run(
        command, cwd=folder, env=os.environ | environment, capture_output=True, text=True
    )


@pytest.fixture
def silent_hub():
    """A loopback address that accepts connections and never answers."""
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.setblocking(False)
        yield server, f"http://127.0.0.1:{server.getsockname()[1]}"


@pytest.fixture
def encoder_copy(tmp_path):
    source = download.pinned_folder(silent)
    for name in download.FILES:
        (tmp_path / "encoder" / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source / name, tmp_path / "encoder" / name)
    return tmp_path / "encoder"


def assert_one_line_with_the_remedy(done):
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr.count("\n") == 1
    assert "encoder-folder" in done.stderr


def test_a_model_that_is_missing_offline_is_exit_2(tmp_path):
    assert_one_line_with_the_remedy(
        run_compare(tmp_path, HF_HUB_CACHE=str(tmp_path), HF_HUB_OFFLINE="1")
    )


def test_a_stalled_download_is_given_up(tmp_path, silent_hub):
    done = run_compare(
        tmp_path, HF_HUB_CACHE=str(tmp_path), HF_ENDPOINT=silent_hub[1], HF_HUB_ETAG_TIMEOUT="1"
    )
    assert_one_line_with_the_remedy(done)


def test_a_downloaded_model_needs_no_network(tmp_path, silent_hub):
    download.pinned_folder(silent)
    server, address = silent_hub
    assert run_compare(tmp_path, HF_ENDPOINT=address).returncode == 1
    with pytest.raises(BlockingIOError):
        server.accept()


def test_a_setting_names_a_local_encoder(tmp_path, encoder_copy):
    (tmp_path / "reqlint.toml").write_text('encoder-folder = "encoder"\n')
    done = run_compare(tmp_path, HF_HUB_CACHE=str(tmp_path / "empty"), HF_HUB_OFFLINE="1")
    assert done.returncode == 1


def test_a_truncated_encoder_is_named_and_has_another_version(encoder_copy):
    whole = Encoder(str(encoder_copy), silent).version
    os.truncate(encoder_copy / download.MODEL_FILE, 1000)
    assert Encoder(str(encoder_copy), silent).version != whole
    with pytest.raises(ReqlintError, match=r"model_quantized\.onnx; copy it again"):
        compare(*PAIR, Settings(encoder_folder=str(encoder_copy)))


def test_a_setting_names_another_verifier(tmp_path):
    settings = Settings(verifier_folder=str(tmp_path / "verifier"))
    with pytest.raises(ReqlintError, match="verifier-folder must hold"):
        compare(*PAIR, settings)
    shutil.copytree(SHIPPED_FOLDER, tmp_path / "verifier")
    assert compare(*PAIR, settings) == compare(*PAIR)


def test_a_vector_does_not_depend_on_its_batch_mates():
    encoder = Encoder("", silent)
    (alone,) = encoder.encode(PAIR[:1])
    among_others = next(encoder.encode([*PAIR, "A far longer sentence about pumps. " * 9]))
    assert (alone == among_others).all()


def test_the_shipped_verifier_fits_in_50_mb():
    assert 0 < sum(file.stat().st_size for file in SHIPPED_FOLDER.iterdir()) <= 50e6


def test_a_verifier_of_a_later_format_is_refused(tmp_path):
    shutil.copytree(SHIPPED_FOLDER, tmp_path / "verifier")
    (tmp_path / "verifier" / "format-version").write_text("2\n")
    with pytest.raises(ReqlintError, match="upgrade reqlint"):
        compare(*PAIR, Settings(verifier_folder=str(tmp_path / "verifier")))


def test_a_verifier_without_an_adapter_still_judges(tmp_path):
    shutil.copytree(SHIPPED_FOLDER, tmp_path / "verifier", ignore=lambda *_: [ADAPTER_FILE])
    assert Verifier(str(tmp_path / "verifier")).version != Verifier().version
    finding = compare(*PAIR, Settings(verifier_folder=str(tmp_path / "verifier")))
    assert finding.rule == "contradiction"
