"""The kinds of `Document.facts`, each with the fields that follow it."""

OPENING_IDS = "opening-ids"
"""The first few IDs of a plain file, which show whether its numbering starts again."""

DOORSTOP_ITEM = "doorstop-item"
DOORSTOP_SKIP = "doorstop-skip"
"""The marker's file name."""

OPENSPEC_DELTA = "openspec-delta"
"""The operation, the live spec's path, the requirement's title, its new title, and the line."""

SPEC_KIT_FEATURE = "spec-kit-feature"
"""The feature's key: the folder of all features, and its number."""
SUPERSEDES = "supersedes"
"""A feature's key, and one of its IDs or nothing for all."""

RTEMS_VALUE = "rtems-value"
"""A reference, such as `/glossary/task:/term`, and the words that it stands for."""
RTEMS_TEMPLATE = "rtems-template"
"""A statement as read, then its parts: words, a reference, its stand-in, words, and so on."""
