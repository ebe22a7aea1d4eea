import argparse
import sys
from contextlib import closing

from reqlint.cli.evaluate import add_experiment, chosen_settings, experiment, open_cache
from reqlint.cli.progress import ProgressDisplay
from reqlint.evaluation import summaries


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_experiment(parser)


def run(options: argparse.Namespace) -> int:
    settings = chosen_settings(options)
    with closing(open_cache(settings)) as cache, ProgressDisplay() as progress:
        calibration = experiment(options, settings, cache, progress).calibrate()
    render = summaries.calibration_json if options.format == "json" else summaries.calibration_text
    sys.stdout.write(render(calibration))
    return 0
