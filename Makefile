.PHONY: run test lint bench ci deb windows macos

run:
	cargo run --release

test:
	cargo test

lint:
	cargo fmt --all --check
	cargo clippy --all-targets -- -D warnings

bench:
	cargo bench --no-default-features --features cli --bench speed

ci:
	.ci/run

deb windows macos:
	.ci/package-$@
