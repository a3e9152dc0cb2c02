.PHONY: run test lint bench ci wheel test-python web test-web install deb windows macos

run:
	cargo run --release

test:
	cargo test

lint:
	cargo fmt --all --check
	cargo clippy --workspace --all-targets -- -D warnings

bench:
	cargo bench --no-default-features --features cli --bench speed

ci:
	.ci/run

wheel:
	python3 -m venv target/maturin
	target/maturin/bin/pip install --quiet 'maturin>=1.9.4,<2'
	rm -rf target/wheels
	target/maturin/bin/maturin build --release --out target/wheels

test-python: wheel
	cargo build
	.ci/test-python

web:
	web/build

test-web: web
	cargo build
	.ci/test-web

PREFIX ?= $(HOME)/.local

install: web
	cargo install --locked --force --no-track --path . --root "$(DESTDIR)$(PREFIX)"
	mkdir -p "$(DESTDIR)$(PREFIX)/share/casimulator"
	cp -R "$${CARGO_TARGET_DIR:-target}/web/casimulator.html" patterns "$(DESTDIR)$(PREFIX)/share/casimulator"

deb windows macos:
	.ci/package-$@
