# shellcheck shell=bash
# Gets the pinned tools, each when a task first needs it. Sourced by ./dev.

tools=$PWD/.tools
export PATH=$tools/cargo/bin:$tools/binaryen/bin:$PATH TRUNK_SKIP_VERSION_CHECK=true

has() { command -v "$1" >/dev/null; }

fail() {
  echo "$1" >&2
  exit 1
}

# Trunk can fetch wasm-bindgen and wasm-opt, but only from GitHub. So they come from package
# registries where possible.
need_rust() {
  local conda
  has rustup || fail "Install rustup, then run this again."
  rustup target list --installed | grep -x wasm32-unknown-unknown >/dev/null ||
    rustup target add wasm32-unknown-unknown
  need_crate trunk trunk 0.22.1 --features rustls
  need_crate wasm-bindgen-cli wasm-bindgen \
    "$(sed -n '/^name = "wasm-bindgen"$/{n;s/version = "\(.*\)"/\1/p;}' Cargo.lock)"
  conda=$(type -P micromamba mamba conda | head -n 1) || true
  [[ -z $conda || -x $tools/binaryen/bin/wasm-opt ]] ||
    "$conda" create --yes --prefix "$tools/binaryen" --override-channels --channel conda-forge binaryen==121
}

# need_crate CRATE COMMAND VERSION [FLAG...]
# Unoptimised, these tools compile far sooner and are quick enough.
need_crate() {
  [[ $("$2" --version 2>/dev/null) == *" $3" ]] ||
    cargo install "$1" --bin "$2" --version "$3" --root "$tools/cargo" \
      --locked --debug --no-default-features "${@:4}"
}

need_node() {
  need_rust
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
