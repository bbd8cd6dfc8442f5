# `make bench` and `make test` set everything up; docs/install.md lists the rest.

# The source tree as a prefix: empty, unless make was started elsewhere with -f.
ROOT := $(patsubst ./,,$(dir $(lastword $(MAKEFILE_LIST))))

MAKEFLAGS += --no-builtin-rules
.DELETE_ON_ERROR:
.DEFAULT_GOAL := all

include $(ROOT)mupq/mk/config.mk
include $(ROOT)mupq/mk/rules.mk
include $(ROOT)mupq/mk/schemes.mk
include $(ROOT)mupq/mk/tasks.mk
include $(ROOT)mupq/mk/check-wipe.mk
include $(ROOT)mupq/mk/openssl.mk

# The multi-signature, the accelerator and the Rust crate add their own tasks. The library needs none.
-include $(ROOT)ds2/ds2.mk $(ROOT)hw/hw.mk $(ROOT)rust/rust.mk
