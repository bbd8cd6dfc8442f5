# The Rust crate's part in the root's tasks. Its tests run from tests/rust, where pytest finds them.

CARGO := PATH="$$PWD/.venv/rust/bin:$$PATH" CARGO_TARGET_DIR="$(OUT)obj/rust" cargo

.PHONY: rust-setup rust-cortex-m-setup rust-lint

test: rust-setup
rust-setup: test-setup
	@rust/setup.sh || $(TESTS_GO_ON)

test-long: rust-cortex-m-setup
rust-cortex-m-setup: test-setup
	@rust/setup.sh cortex-m || $(TESTS_GO_ON)

lint: rust-lint
rust-lint:
	@mupq/setup.sh lint
	@rust/setup.sh
	@echo rustfmt and clippy
	$(Q)$(CARGO) fmt --check --manifest-path rust/Cargo.toml
	$(Q)$(CARGO) fmt --check --manifest-path tests/rust/firmware/Cargo.toml
	$(Q)$(CARGO) clippy --quiet --frozen --all-targets --manifest-path rust/Cargo.toml -- -D warnings
	$(Q)$(CARGO) clippy --quiet --frozen --manifest-path tests/rust/firmware/Cargo.toml -- -D warnings
