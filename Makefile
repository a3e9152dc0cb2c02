.PHONY: run test lint bench ci

run:
	cargo run --release

test:
	cargo test

lint:
	cargo fmt --check
	cargo clippy --all-targets -- -D warnings

bench:
	cargo bench --no-default-features

ci:
	.ci/run
