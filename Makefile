# Every target installs what it lacks: into .tools, or for interpreters through
# the system's package manager.

GOLANGCI_LINT_VERSION := v2.15.0
STREAMPARSE_VERSION   := 5.0.1

TOOLS       := .tools
VENV        := $(TOOLS)/venv
LINT        := $(TOOLS)/golangci-lint-$(GOLANGCI_LINT_VERSION)/golangci-lint
STORM       := $(TOOLS)/storm
STREAMPARSE := $(TOOLS)/streamparse
TYPESCRIPT  := $(TOOLS)/typescript

.PHONY: build demo test test-long test-tools storm lint typecheck bench clean

build: ## Build bin/polystorm
	go build -o bin/polystorm ./cmd/polystorm

demo: build ## Count the words of Go's net/http package, and show the top ten
	@.ci/require python3
	cat "$$(go env GOROOT)"/src/net/http/*.go | bin/polystorm run examples/wordcount/topology.yaml > bin/wordcount.jsonl
	head -n 10 bin/wordcount.jsonl

test: test-tools ## Run all tests, under the race detector
	go test -race -count=1 -timeout 30m ./...
	$(VENV)/bin/python -m pytest -q python
	ruby ruby/test/all.rb
	$(VENV)/bin/python -m unittest discover -s bench

test-long: test-tools ## Run the heavy tests at full size
	POLYSTORM_TEST_LONG=1 go test -count=1 -timeout 30m ./...

test-tools: $(VENV)/installed $(STREAMPARSE)/installed storm
	@.ci/require ruby node cc

lint: $(LINT) $(VENV)/installed ## Lint all code
	$(LINT) run
	$(VENV)/bin/ruff check
	$(VENV)/bin/ruff format --check
	@.ci/require rubocop
	rubocop

typecheck: $(VENV)/installed $(TYPESCRIPT)/installed ## Check the types of the Python, Ruby and JavaScript source
	$(VENV)/bin/mypy
	@.ci/require ruby
	ruby -e 'load Gem.bin_path("rbs", "rbs")' -- -r logger -r monitor -I ruby/sig validate --silent
	$(TYPESCRIPT)/node_modules/.bin/tsc --project adapters/stormjs

bench: build ## Measure beside Apache Storm and Bytewax; ROWS=1,3 picks rows
	@.ci/require python3 ruby
	python3 bench/run.py $(if $(ROWS),--rows $(ROWS))

clean: ## Remove what was built and installed
	rm -rf bin $(TOOLS)

$(VENV)/installed: .ci/requirements.txt
	@.ci/require python3 venv
	python3 -m venv --clear $(VENV)
	$(VENV)/bin/pip install --quiet --requirement $<
	touch $@

storm: $(STORM)/compiled ## Install Apache Storm with Flux, for the tests and benchmarks

# Storm's jars, and from them its own adapters, which the tests run unchanged.
$(STORM)/installed: bench/storm/pom.xml
	@.ci/require mvn javac
	rm -rf $(STORM)/jars $(STORM)/flux
	mvn --batch-mode --quiet --file $< -Dinto=$(abspath $(STORM)) dependency:copy-dependencies dependency:copy
	cd $(STORM) && for jar in jars/multilang-*.jar; do jar --extract --file $$jar resources || exit 1; done
	touch $@

$(STORM)/compiled: $(STORM)/installed bench/storm/log4j2.properties $(wildcard bench/storm/*.java bench/*/java/*.java)
	javac --release 17 -proc:none -cp '$(STORM)/jars/*:$(STORM)/flux/*' -d $(STORM)/classes $(filter %.java,$^)
	cp $(filter %.properties,$^) $(STORM)/classes
	touch $@

$(LINT):
	GOBIN=$(abspath $(dir $@)) go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(GOLANGCI_LINT_VERSION)

# The real streamparse, apart from $(VENV) so that tests can run with and without it.
$(STREAMPARSE)/installed:
	@.ci/require python3 venv
	python3 -m venv --clear $(STREAMPARSE)
	$(STREAMPARSE)/bin/pip install --quiet streamparse==$(STREAMPARSE_VERSION)
	touch $@

# The stand-in for storm.js is typed in JSDoc comments.
$(TYPESCRIPT)/installed:
	@.ci/require node npm
	npm install --silent --no-save --prefix $(TYPESCRIPT) typescript@5.9.3 @types/node@18.19.130
	touch $@
