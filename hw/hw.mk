# The accelerator's part in the root's tasks. Its tests are in tests/hw, where pytest finds them.

.PHONY: hw-setup hw-lint

test test-long: hw-setup
hw-setup: test-setup
	@hw/setup.sh || $(TESTS_GO_ON)

lint: hw-lint
hw-lint:
	$(Q)$(MAKE) --no-print-directory -C hw lint
