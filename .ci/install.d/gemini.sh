# The real Gemini CLI, which the tests drive offline with scripted replies, and tmux for its interactive mode.
need_debian tmux
node_major=$(node -p 'parseInt(process.versions.node)' 2>/dev/null || echo 0)
if [ "$node_major" -lt 20 ]; then
  # Debian 12 has Node 18, and Gemini CLI needs 20.
  command -v micromamba >/dev/null || { echo "Gemini CLI needs Node 20 or later: install it, or micromamba" >&2; exit 1; }
  [ -x "$CI_TOOLS/node/bin/node" ] || micromamba create -q -y -p "$CI_TOOLS/node" -c conda-forge nodejs=20
  export PATH=$CI_TOOLS/node/bin:$PATH
fi
gemini_version=0.61.0
export SKEL_TEST_GEMINI=$CI_TOOLS/gemini-$gemini_version/node_modules/.bin/gemini
[ -x "$SKEL_TEST_GEMINI" ] ||
  npm install --prefix "$CI_TOOLS/gemini-$gemini_version" --ignore-scripts --no-audit --no-fund "@google/gemini-cli@$gemini_version"
