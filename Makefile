TSC2C = node bin/tsc2c.js
TSX = node_modules/.bin/tsx
PREFIX = /usr/local
FUZZ_SECONDS = 300
PACKAGES = node_modules/.package-lock.json
TESTED_PACKAGES = test/packages/programs/node_modules/.package-lock.json

.PHONY: all setup setup-build universal lint test soak bench dist install clean
# Each step already uses every core, and only one may install packages at a time.
.NOTPARALLEL:

all: setup-build
	$(TSC2C) build --arch ppc
	$(TSC2C) build --arch host
	@if [ "$$(uname)" = Linux ]; then set -x; $(TSC2C) run dist/ppc/codeosx --os 10.0 -- --version; \
	else echo "Not starting dist/ppc/codeosx: the simulator needs Linux."; fi

$(PACKAGES): package-lock.json
	@sh scripts/check-node.sh
	npm ci --ignore-scripts --no-audit --no-fund
	@touch $@

$(TESTED_PACKAGES): test/packages/programs/package-lock.json
	npm ci --ignore-scripts --no-audit --no-fund --prefix test/packages/programs
	@touch $@

setup-build: $(PACKAGES)
	@$(TSX) scripts/system-packages.ts build
	@$(TSX) scripts/vendor.ts

setup: $(PACKAGES) $(TESTED_PACKAGES)
	@$(TSX) scripts/system-packages.ts test
	@$(TSX) scripts/vendor.ts
	@$(TSX) scripts/declarations.ts

universal: setup-build
	$(TSC2C) build --arch universal

lint: setup
	node_modules/.bin/biome check
	node_modules/typescript/bin/tsc
	node_modules/typescript/bin/tsc -p agent-src/features/code-mode/prelude
	$(TSX) scripts/lint.ts

test: lint
	node_modules/.bin/vitest run

# The fuzzers run even after a failed test, so that one run of some hours tells all.
soak: setup
	@$(TSX) scripts/system-packages.ts soak
	SOAK=1 node_modules/.bin/vitest run; tests=$$?; $(TSX) test/fuzz/run.ts --seconds $(FUZZ_SECONDS) && exit $$tests

bench: setup
	$(TSX) test/bench/run.ts
	$(TSX) test/bench/packages.ts
	$(TSX) test/bench/methods/run.ts
	$(TSX) test/bench/methods/run.ts features
	$(TSX) test/bench/streams.ts
	$(TSX) test/bench/agent.ts
	$(TSX) test/bench/tls.ts
	$(TSX) test/bench/servers.ts
	$(TSX) test/bench/code-mode.ts
	$(TSX) test/bench/inputs.ts

dist: setup-build
	$(TSX) scripts/dist.ts

install: setup-build
	$(TSC2C) build -o "$(DESTDIR)$(PREFIX)/bin/codeosx"
	mkdir -p "$(DESTDIR)$(PREFIX)/share/man/man1"
	cp docs/codeosx.1 "$(DESTDIR)$(PREFIX)/share/man/man1/"

clean:
	rm -rf build dist
