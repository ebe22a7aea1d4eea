name: reqlint
description: Finds requirements that contradict each other, and fails on those that a change adds.
branding:
  icon: check-square
  color: blue

inputs:
  paths:
    description: Files or folders to check, one on each line.
    default: "."
  base:
    description: >-
      The revision to compare with. By default it is the target of a pull request, the commit
      before a push to the default branch, or the default branch for any other push.
    default: ""
  all:
    description: With "true", every unaccepted finding counts, new or old.
    default: "false"
  fail-on:
    description: What fails the step. One of error, warning and never.
    default: error
  sarif-file:
    description: Where to write a SARIF report, if one is wanted.
    default: ""
  html-file:
    description: Where to write an HTML report, if one is wanted.
    default: ""

runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v6
      with:
        python-version: "3.12"
        update-environment: false

    - name: Install reqlint
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      run: |
        "$PYTHON" -m venv "$RUNNER_TEMP/reqlint-venv"
        PATH="$RUNNER_TEMP/reqlint-venv/bin:$PATH" python -m pip install --quiet "$GITHUB_ACTION_PATH"

    - name: Restore the model and earlier results
      id: cache
      uses: actions/cache/restore@v4
      with:
        path: ${{ runner.temp }}/reqlint-cache
        key: reqlint-${{ runner.os }}-${{ github.sha }}
        restore-keys: reqlint-${{ runner.os }}-

    - name: Check the requirements
      id: check
      shell: bash
      env:
        REQLINT_CACHE_DIR: ${{ runner.temp }}/reqlint-cache/results
        HF_HUB_CACHE: ${{ runner.temp }}/reqlint-cache/models
        PATHS: ${{ inputs.paths }}
        ALL: ${{ inputs.all }}
        BASE: ${{ inputs.base || github.event.merge_group.base_sha }}
        BEFORE: ${{ github.event.before }}
        DEFAULT_BRANCH: ${{ github.event.repository.default_branch }}
        FAIL_ON: ${{ inputs.fail-on }}
        SARIF_FILE: ${{ inputs.sarif-file }}
        HTML_FILE: ${{ inputs.html-file }}
      run: |
        PATH="$RUNNER_TEMP/reqlint-venv/bin:$PATH"
        if [ "$ALL" = true ]; then
          mode=--all
        elif [ -n "$BASE" ]; then
          mode="--base=$BASE"
        elif [ -n "$GITHUB_BASE_REF" ]; then
          mode="--base=origin/$GITHUB_BASE_REF"
        elif [ "$GITHUB_EVENT_NAME" != push ]; then
          mode=--all
        elif [ "$GITHUB_REF" = "refs/heads/$DEFAULT_BRANCH" ]; then
          mode="--base=$BEFORE"
        else
          mode="--base=origin/$DEFAULT_BRANCH"
        fi
        scope=("$mode" --)
        while IFS= read -r path; do
          if [ -n "$path" ]; then scope+=("$path"); fi
        done <<< "$PATHS"

        # The last check gives the verdict, and repeats any error of these.
        if [ -n "$SARIF_FILE" ]; then
          mkdir -p -- "$(dirname -- "$SARIF_FILE")"
          reqlint check --format sarif "${scope[@]}" > "$SARIF_FILE" || [ -e "$SARIF_FILE" ]
        fi
        if [ -n "$HTML_FILE" ]; then
          mkdir -p -- "$(dirname -- "$HTML_FILE")"
          reqlint check --format html "${scope[@]}" > "$HTML_FILE" || [ -e "$HTML_FILE" ]
        fi
        reqlint check --format github --fail-on "$FAIL_ON" "${scope[@]}"

    # A run that found a conflict has done the same work, and the next one should not repeat it.
    - name: Save the model and the results
      if: ${{ !cancelled() && steps.check.outcome != 'skipped' && steps.cache.outputs.cache-hit != 'true' }}
      uses: actions/cache/save@v4
      with:
        path: ${{ runner.temp }}/reqlint-cache
        key: ${{ steps.cache.outputs.cache-primary-key }}
