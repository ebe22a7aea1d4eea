"""Git's snapshots, new against old, and accepted pairs."""

ACCEPTED_FILE = ".reqlint/accepted.toml"
