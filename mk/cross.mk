# The ARM trees, and the goals that take in every CPU.

.PHONY: aarch64 armhf exports check-all

AARCH64 = aarch64-unknown-linux-gnu
ARMHF = armv7-unknown-linux-gnueabihf

# $(call cross_tree,RUST_TARGET,GNU_TRIPLE,DEBIAN_ARCH). The build has a folder of its own, since
# the cross toolchain may be another version of Rust.
define cross_tree
	mk/cross-cargo.sh build --release --target $1 --target-dir "$$CARGO_TARGET_DIR"/cross
	@export FOUNDATION_ROOT="$${XDG_CACHE_HOME:-$$HOME/.cache}/libobjc-rs/roots/$3"; \
	PATH="$$PWD/mk/cross:$$PATH" CC=$2-gcc AR=$2-ar \
		mk/tree.sh build build/$@ "$$CARGO_TARGET_DIR"/cross/$1/release/libobjc.so
endef

aarch64: ## build/aarch64, cross-compiled
	$(call cross_tree,$(AARCH64),aarch64-linux-gnu,arm64)

armhf: ## build/armhf, cross-compiled for 32-bit ARM
	$(call cross_tree,$(ARMHF),arm-linux-gnueabihf,armhf)

exports: lib aarch64 armhf ## rewrite the list of exported symbols that the tests expect
	c-tests/surface/parts/rewrite.sh build build/aarch64 build/armhf

check-all: all debug aarch64 armhf ## run every test in every variant and pass, on every CPU
	$(CARGO) test
	for target in $(AARCH64) $(ARMHF); do \
		mk/cross-cargo.sh test --lib --target $$target --target-dir "$$CARGO_TARGET_DIR"/cross || exit; \
	done
	python3 c-tests/run.py --full
	python3 c-tests/run.py --full --debug --valgrind
	python3 c-tests/run.py --full --arch aarch64
	python3 c-tests/run.py --full --arch armhf
