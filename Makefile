PYTHON ?= python3
BIN := .venv/bin
DENO := DENO_NO_UPDATE_CHECK=1 $(BIN)/deno
READY := .venv/ready
DEMO := fixtures/history-paste.txt fixtures/exports fixtures/saltmere

.PHONY: demo test docs bench fuzz packs pins

demo: $(READY) ## Convert fixtures/ into output/, and show the other commands at work
	$(BIN)/compendium convert $(DEMO) -o output
	$(BIN)/compendium validate fixtures/history-paste.txt
	@echo "The fixtures have faults on purpose, so these three exit with status 1."
	$(BIN)/compendium lint fixtures/saltmere; test $$? = 1
	$(BIN)/compendium lint fixtures/translation/fr --source fixtures/translation/en; test $$? = 1
	$(BIN)/compendium validate fixtures/skiff --run-system; test $$? = 1

test: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	$(DENO) fmt --check
	$(DENO) lint
	$(DENO) check converter/sandbox/js tests/sandbox/js
	$(DENO) test --no-check
	$(BIN)/pytest

docs: $(READY) ## Write docs/checks.md from the checks' own descriptions
	$(BIN)/python -c "from converter.lint.explain import manual; open('docs/checks.md', 'wb').write(manual().encode())"

bench: $(READY) ## Time the commands on CORPUS=folder, or on a generated one of SCALE times the usual size
	$(BIN)/python -m benchmarks.run $(if $(CORPUS),--corpus "$(CORPUS)") $(if $(SCALE),--scale $(SCALE))

fuzz: $(READY) ## The property tests, unseeded and at length
	$(BIN)/pytest --hypothesis-profile thorough -m hypothesis

packs: ## Rebuild the tests' LevelDB packs from fixtures/saltmere with Foundry's own CLI (needs npm)
	rm -rf tests/data/packs
	for pack in crew gear lore tables; do \
		npx --yes @foundryvtt/foundryvtt-cli@3 package pack $$pack --id saltmere --type Module \
			--in fixtures/saltmere/packs/_source/$$pack --out tests/data/packs \
			$$(ls fixtures/saltmere/packs/_source/$$pack | grep -q yml && echo --yaml) || exit 1; \
	done
	rm -f tests/data/packs/*/LOG tests/data/packs/*/LOG.old

pins: $(READY) ## Record the installed versions in constraints.txt
	$(BIN)/python -m pip freeze --exclude-editable > constraints.txt

$(READY): pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt -e ".[dev,spelling,system]"
	$(BIN)/python -m compileall -q converter
	touch $@
