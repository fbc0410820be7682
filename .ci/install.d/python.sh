# Python's ast module is the oracle for its declarations.
need_debian python3

# The web frameworks whose own tables of routes are the oracles for testdata/frameworks.
python_packages='Django==5.2.20 djangorestframework==3.18.3 fastapi==0.169.1 starlette==1.11.2 Flask==3.1.3 Werkzeug==3.1.9'
python_env=$CI_TOOLS/python-frameworks
export SKEL_TEST_PYTHON=$python_env/bin/python
if [ "$(cat "$python_env/installed" 2>/dev/null)" != "$python_packages" ]; then
  python3 -c 'import ensurepip' 2>/dev/null || need_debian python3-venv
  python3 -m venv --clear "$python_env"
  # shellcheck disable=SC2086
  "$SKEL_TEST_PYTHON" -m pip install --quiet --disable-pip-version-check --only-binary :all: $python_packages
  echo "$python_packages" >"$python_env/installed"
fi
