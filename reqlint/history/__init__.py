"""Git's snapshots, new against old, and accepted pairs."""
