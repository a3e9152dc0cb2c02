.PHONY: run test lint bench ci wheel test-python deb windows macos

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

deb windows macos:
	.ci/package-$@
