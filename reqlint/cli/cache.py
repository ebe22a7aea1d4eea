import argparse

from reqlint.cache import cache_folder, clear


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("action", choices=["clear"], help="downloaded models are kept")


def run(options: argparse.Namespace) -> int:
    folder = cache_folder()
    print(f"Removed {clear(folder) / 1e6:.1f} MB from {folder}.")
    return 0
