# Chromium for the HTML report, and actionlint for the action. `.ci/run` sources this.

if ! command -v chromium > /dev/null; then
    apt-get update --quiet
    DEBIAN_FRONTEND=noninteractive apt-get install --quiet --yes --no-install-recommends chromium
fi

# A prefix of their own, since micromamba would replace what else is in "$CI_TOOLS".
if [ ! -x "$CI_TOOLS/bin/actionlint" ] || [ ! -x "$CI_TOOLS/bin/shellcheck" ]; then
    micromamba create --quiet --yes --channel conda-forge \
        --prefix "$CI_TOOLS/actionlint" actionlint shellcheck
    mkdir -p "$CI_TOOLS/bin"
    ln -sf "$CI_TOOLS/actionlint/bin/actionlint" "$CI_TOOLS/actionlint/bin/shellcheck" "$CI_TOOLS/bin"
fi
