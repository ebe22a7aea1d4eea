"""Finds the encoder's files, and fetches them the first time."""

import os
from pathlib import Path

from reqlint.errors import ReqlintError
from reqlint.progress import Progress

REPOSITORY = "Xenova/all-MiniLM-L6-v2"
REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
TOKENIZER_FILE = "tokenizer.json"
MODEL_FILE = "onnx/model_quantized.onnx"
FILES = (TOKENIZER_FILE, MODEL_FILE)
MAX_WAIT_SECONDS = 45


def pinned_folder(progress: Progress) -> Path:
    snapshot = _hub_cache() / f"models--{REPOSITORY.replace('/', '--')}" / "snapshots" / REVISION
    return snapshot if all((snapshot / name).is_file() for name in FILES) else _download(progress)


def _hub_cache() -> Path:
    """Hugging Face's documented place. Importing its library to ask would slow every commit."""
    caches = os.environ.get("XDG_CACHE_HOME", "~/.cache")
    home = os.environ.get("HF_HOME", os.path.join(caches, "huggingface"))
    return Path(os.environ.get("HF_HUB_CACHE", os.path.join(home, "hub"))).expanduser()


def _download(progress: Progress) -> Path:
    import logging

    from huggingface_hub import constants, get_hf_file_metadata, hf_hub_download, hf_hub_url

    # It would log each retry; the error below says enough.
    logging.getLogger("huggingface_hub").setLevel(logging.ERROR)
    for done, name in enumerate(FILES):
        progress("Downloading the encoder", done, len(FILES))
        try:
            # Asked once, since the download would retry a silent host for minutes.
            patience = min(constants.HF_HUB_ETAG_TIMEOUT, MAX_WAIT_SECONDS)
            get_hf_file_metadata(hf_hub_url(REPOSITORY, name, revision=REVISION), timeout=patience)
            file = Path(hf_hub_download(REPOSITORY, name, revision=REVISION))
        except Exception as error:  # The hub passes on the errors of its HTTP library.
            raise ReqlintError(
                f"cannot download the model {REPOSITORY} ({type(error).__name__}); run once with"
                " a network, or set encoder-folder in reqlint.toml to a copy of it"
            ) from error
    progress("Downloading the encoder", len(FILES), len(FILES))
    return file.parents[MODEL_FILE.count("/")]
