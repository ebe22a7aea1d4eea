# Neovim, and the VS Code extension built to a VSIX. `.ci/run` sources this in the repository's root.

# A prefix of its own, since micromamba would replace what else is in "$CI_TOOLS".
if [ ! -x "$CI_TOOLS/bin/nvim" ]; then
    micromamba create --quiet --yes --channel conda-forge --prefix "$CI_TOOLS/neovim" 'nvim>=0.11'
    mkdir -p "$CI_TOOLS/bin"
    ln -sf "$CI_TOOLS/neovim/bin/nvim" "$CI_TOOLS/bin"
fi

(cd server/vscode && npm install --no-audit --no-fund && npm run package)
