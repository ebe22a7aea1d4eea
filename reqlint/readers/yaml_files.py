"""Hands a YAML file to the dialect that recognises it."""

from reqlint.readers.collector import Collector
from reqlint.readers.dialects import plain_yaml
from reqlint.readers.syntax.yaml_tree import parse_yaml
from reqlint.settings import ReadSettings


def read_yaml(collector: Collector, settings: ReadSettings) -> str:
    return plain_yaml.read(parse_yaml(collector.source), collector)
