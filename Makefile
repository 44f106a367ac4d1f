# `make help` lists the targets and their settings.

PREFIX ?= /opt/libobjc-rs
LIBDIR ?= lib
# The tree that install copies from; any but this one is taken as it is.
FROM = build
CARGO ?= cargo
CARGO_TARGET_DIR ?= target
CLANG ?= $(if $(shell command -v clang-19),clang-19,clang)
SECONDS = 10
THREADS = 8
SEED = 1

VERSION := $(shell sed -n '/^version = /{s/.*"\(.*\)"/\1/p;q}' Cargo.toml)
DIST = build/libobjc-rs-$(VERSION).tar.gz

# Paths reach the scripts through the environment, which needs no quoting.
export VERSION PREFIX LIBDIR DESTDIR FROM CARGO CARGO_TARGET_DIR

.PHONY: all lib debug deps demo check bench stress loom fuzz headers \
	install uninstall dist clean help
# Goals run in the order given, as `make deps check` needs. Cargo and the tests use every core.
.NOTPARALLEL:

all: lib ## build the library, headers and objc-run into build/
	$(CARGO) build --profile tool --package objc-run
	@mk/tree.sh build build "$$CARGO_TARGET_DIR"/release/libobjc.so \
		"$$CARGO_TARGET_DIR"/tool/objc-run
	@touch build/.complete

lib: ## the same without objc-run
	$(CARGO) build --release
	@mk/tree.sh build build "$$CARGO_TARGET_DIR"/release/libobjc.so

debug: ## build/debug, which checks lock order
	$(CARGO) build
	$(CARGO) build --profile tool --package objc-run
	@mk/tree.sh build build/debug "$$CARGO_TARGET_DIR"/debug/libobjc.so \
		"$$CARGO_TARGET_DIR"/tool/objc-run

OTHER_GOALS = $(or $(filter-out deps,$(MAKECMDGOALS)),check)

deps: ## install what the other goals lack; alone, what check lacks
	@mk/deps.sh build $(if $(filter demo,$(OTHER_GOALS)),demo) \
		$(if $(filter check check-all bench stress,$(OTHER_GOALS)),test) \
		$(if $(filter exports check-all,$(OTHER_GOALS)),cross,$(filter aarch64 armhf,$(OTHER_GOALS)))

demo: lib ## build and run a tour of message dispatch
	$(CLANG) -fobjc-runtime=macosx-10.15 -Ibuild/include examples/tour.m -o build/tour \
		-Lbuild/lib -Wl,-rpath,'$$ORIGIN/lib' -lobjc
	build/tour

check: all ## run the tests
	$(CARGO) test
	python3 c-tests/run.py

bench: lib ## compare with GCC's runtime [LIBOBJC2=prefix LIBOBJC2_BASE=prefix BASELINE=tree]
	python3 bench/run.py --tree build $(if $(LIBOBJC2),--libobjc2 "$(LIBOBJC2)") \
		$(if $(LIBOBJC2_BASE),--libobjc2-base "$(LIBOBJC2_BASE)") \
		$(if $(BASELINE),--baseline "$(BASELINE)")

STRESS_VARIANTS = apple/clang-19/O2 gcc/clang-19/O0 gnustep-1.9/clang-19/O0 gnustep-2.2/clang-19/O2

stress: lib ## random operations under each ABI in turn [SECONDS=10 THREADS=8 SEED=1]
	python3 c-tests/run.py stress/stress.m $(addprefix --variant=,$(STRESS_VARIANTS))
	@for variant in $(subst /,_,$(STRESS_VARIANTS)); do \
		printf '%s: ' $$variant; \
		TEST_LIBDIR=build/lib build/tests/stress/stress.m/$$variant/program \
			$(SECONDS) $(THREADS) $(SEED) || exit; \
	done
	python3 c-tests/run.py foundation/weak-stress --variant=foundation/clang-19/O2
	build/tests/foundation/weak-stress.m/foundation_clang-19_O2/program $(SECONDS)

loom: ## model-check the lock-free protocols
	$(CARGO) test --release --manifest-path tests/loom/Cargo.toml --target-dir "$$CARGO_TARGET_DIR"

# The parsers have no unsafe code, so they need no sanitizer, and stable Rust will do.
fuzz: ## fuzz each parser in turn (needs cargo-fuzz) [SECONDS=10]
	@for target in $(notdir $(wildcard fuzz/seeds/*)); do \
		mkdir -p build/fuzz/$$target && \
		$(CARGO) fuzz run --sanitizer none $$target \
			build/fuzz/$$target fuzz/seeds/$$target -- -max_total_time=$(SECONDS) \
			-max_len=4096 -rss_limit_mb=512 -timeout=5 -print_final_stats=1 || exit; \
	done

headers: ## regenerate the declarations in include/ (needs cbindgen)
	include/generate.sh

# This rule compares dates, so that `sudo make install` after `make` does not run cargo as root.
build/.complete: $(wildcard Cargo.* build.rs) $(shell find src asm tools/objc-run -type f)
	$(MAKE) all

install: $(if $(filter build,$(FROM)),build/.complete) ## install [PREFIX=/opt/libobjc-rs LIBDIR=lib DESTDIR=]
	@mk/tree.sh install

uninstall: ## remove what install placed, given the same PREFIX, LIBDIR and DESTDIR
	@mk/tree.sh uninstall

dist: ## archive the files that git tracks [DIST=file.tar.gz]
	@mk/dist.sh "$(DIST)"

clean: ## remove all that was built
	rm -rf build target

help: ## list these targets
	@sed -n 's/^\([a-z0-9-]*\):.* ## /\1|/p' $(MAKEFILE_LIST) | \
		awk -F'|' '{ printf "%-12s %s\n", $$1, $$2 }'

include $(wildcard mk/*.mk)
