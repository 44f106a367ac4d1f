.PHONY: check-all

check-all: all debug aarch64 ## run every test in every variant, pass and CPU
	$(CARGO) test
	python3 c-tests/run.py --full
	python3 c-tests/run.py --full --debug --valgrind
	python3 c-tests/run.py --full --arch aarch64
