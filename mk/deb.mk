# The Debian packages. docs/installing.md describes them.

DEB_ARCH = $(shell dpkg --print-architecture)
DEB_VERSION = $(VERSION)
DEB_FOLDER = build/deb

# For each other CPU: the goal that builds its library, which also names its tree, and Rust's target.
deb_goal_arm64 = aarch64
deb_goal_armhf = armhf
deb_target_arm64 = $(AARCH64)
deb_target_armhf = $(ARMHF)
deb_cross_goal = $(if $(filter $(DEB_ARCH),$(shell dpkg --print-architecture)),,$(or \
	$(deb_goal_$(DEB_ARCH)),$(error cannot cross-build for $(DEB_ARCH): use arm64 or armhf)))

.PHONY: deb deb-deps deb-cross-tree

deps: $(if $(filter deb check-all,$(MAKECMDGOALS)),deb-deps)

deb-deps:
	@mk/deps.sh deb $(deb_cross_goal) $(if $(filter check-all,$(MAKECMDGOALS)),deb_tests)

deb: all ## Debian packages, in build/deb [DEB_ARCH=amd64, arm64 or armhf; DEB_VERSION=]
	$(if $(deb_cross_goal),$(MAKE) $(deb_cross_goal) deb-cross-tree)
	mk/deb.sh "$(DEB_FOLDER)" $(DEB_ARCH) $(DEB_VERSION) build/$(deb_cross_goal) build/bin/objc-run

# A cross-compiled tree has only the library, so this adds objc-run.
deb-cross-tree:
	mk/cross-cargo.sh build --profile tool --package objc-run \
		--target $(deb_target_$(DEB_ARCH)) --target-dir "$$CARGO_TARGET_DIR"/cross
	install -D "$$CARGO_TARGET_DIR"/cross/$(deb_target_$(DEB_ARCH))/tool/objc-run \
		build/$(deb_cross_goal)/bin/objc-run
