- id: reqlint
  name: reqlint
  description: Stops a commit that adds a conflict between requirements.
  entry: reqlint-hook
  language: python
  stages: [pre-commit, pre-merge-commit, manual]
  minimum_pre_commit_version: "3.2.0"
  # A conflict has two sides, so the hook asks Git for the files itself.
  pass_filenames: false
  always_run: true
  require_serial: true
  # Otherwise the warnings of a commit that passes are hidden.
  verbose: true
