# shellcheck shell=bash
# Gets the pinned tools, each when a task first needs it. Sourced by ./dev.

tools=$PWD/.tools
export PATH=$tools/bin:$PATH TRUNK_SKIP_VERSION_CHECK=true

has() { command -v "$1" >/dev/null; }

fail() {
  echo "$1" >&2
  exit 1
}

need_rust() {
  local trunk=0.21.14 conda bindgen
  conda=$(type -P micromamba mamba conda | head -n 1) || true
  if [[ -z $conda ]]; then
    has rustup || fail "Install rustup or micromamba, then run this again."
    rustup target list --installed | grep -x wasm32-unknown-unknown >/dev/null ||
      rustup target add wasm32-unknown-unknown
    # Trunk fetches wasm-bindgen and wasm-opt for itself.
    has trunk || cargo install trunk --version $trunk --locked --root "$tools"
    return
  fi
  [[ -x $tools/bin/trunk ]] ||
    "$conda" create --yes --prefix "$tools" --override-channels --channel conda-forge rust==1.96.0 \
      rust-std-wasm32-unknown-unknown==1.96.0 trunk==$trunk binaryen==121 nodejs=24
  bindgen=$(sed -n '/^name = "wasm-bindgen"$/{n;s/version = "\(.*\)"/\1/p;}' Cargo.lock)
  [[ $(wasm-bindgen --version 2>/dev/null) == *" $bindgen" ]] ||
    cargo install wasm-bindgen-cli --version "$bindgen" --bin wasm-bindgen \
      --locked --debug --no-default-features --root "$tools"
}

need_node() {
  need_rust
  [[ $(node --print process.features.typescript 2>/dev/null) == strip ]] ||
    fail "Install Node.js 24 or later, then run this again."
  [[ node_modules/.package-lock.json -nt package-lock.json ]] || npm ci --no-audit --no-fund
}

# Sets CHROMIUM to a browser on PATH. With none, Playwright gets and uses its own.
# Sets FIREFOX likewise. With none, the test in Firefox is skipped.
need_browser() {
  need_node
  CHROMIUM=${CHROMIUM:-$(type -P chromium chromium-browser google-chrome | head -n 1)} || true
  FIREFOX=${FIREFOX:-$(type -P firefox firefox-esr | head -n 1)} || true
  export CHROMIUM FIREFOX
  [[ -n $CHROMIUM ]] || npx playwright-core install chromium-headless-shell ||
    fail "Install Chromium or Chrome, then run this again."
}

# The benchmark's peers, and the linters for scripts.
need_python() {
  local venv=$PWD/target/venv
  if ! cmp -s scripts/requirements.txt "$venv/requirements.txt"; then
    python3 -m venv "$venv" || fail "Install Python 3.11 or later, then run this again."
    "$venv/bin/pip" install --quiet --requirement scripts/requirements.txt
    cp scripts/requirements.txt "$venv"
  fi
  export PATH=$venv/bin:$PATH
}
