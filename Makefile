# Every target sets up what it needs, inside this checkout. See scripts/setup.
export PATH := $(CURDIR)/.tools/bin:$(CURDIR)/.tools/rust/bin:$(PATH)

# `make dist PROFILE=dev` builds in seconds, and is several times the size.
PROFILE ?= wasm
PORT ?= 8080
TRUNK_FLAGS = --offline --cargo-profile $(PROFILE) $(if $(filter wasm,$(PROFILE)),--release)
# Through `env`, because make looks a plain command up in the PATH that it started with.
CARGO = env cargo

.PHONY: serve dist cli test lint test-rust test-browser screenshot bench

serve: setup-site
	env trunk serve $(TRUNK_FLAGS) --port $(PORT)

dist: setup-site
	env trunk build $(TRUNK_FLAGS)

cli: setup-native
	$(CARGO) build --locked --release --package sassmatch

test: lint test-rust test-browser

lint: setup-wasm setup-node setup-shellcheck setup-linters
	$(CARGO) fmt --all --check
	$(CARGO) clippy --locked --workspace --all-targets -- -D warnings
	$(CARGO) clippy --locked --package sassmatch-web --all-targets --target wasm32-unknown-unknown -- -D warnings
	npx eslint --max-warnings 0 .
	npx tsc
	env shellcheck scripts/setup scripts/compile-kernels .ci/run
	.tools/linters/bin/ruff format --check
	.tools/linters/bin/ruff check
	.tools/linters/bin/mypy

test-rust: setup-native
	$(CARGO) test --locked --workspace

test-browser: dist setup-node setup-chromium
	npx playwright test --config tests/browser

screenshot: dist setup-node setup-chromium
	node tests/browser/screenshot.js docs/screenshot.png

# `make bench ONLY="cli size"` runs those sections alone. See docs/benchmarks.md.
bench: cli dist setup-node setup-chromium setup-bench
	.tools/bench/python/bin/python tests/bench/run.py $(ONLY)

setup-%:
	@scripts/setup $*
