# The long tests exchange keys and signatures with OpenSSL 3.5 or later.

.PHONY: openssl-setup
test-long: openssl-setup
openssl-setup: test-setup
	@mupq/setup_openssl.sh || $(TESTS_GO_ON)
