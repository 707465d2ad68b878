PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
READY := $(VENV)/ready
LOCK := constraints.txt
UPGRADE := --upgrade
PIP_FLAGS := --quiet --no-compile --disable-pip-version-check
# As variables, since only those reach the build backend: the first with an older pip, the second with a newer.
INSTALL := $(if $(LOCK),PIP_CONSTRAINT=$(LOCK) PIP_BUILD_CONSTRAINT=$(LOCK)) $(BIN)/pip install $(PIP_FLAGS)
WEB := tests/web
DEPLOYED := $(BIN)/pytest -q -m deployed tests/deployed

unexport PYTHONDONTWRITEBYTECODE  # or every worker would parse all of Numba again

.PHONY: play godot run test test-long test-voice lint docs manual bench soak wheel bundle lock newest clean deployed test-partition test-ray test-bundle test-files test-services test-windows

play: $(READY)  ## in the browser
	$(BIN)/reachsim play

godot: $(READY)  ## in the Godot client, with `godot` from the path or GODOT
	$(or $(GODOT),godot) --path examples/godot -- --reachsim "$(abspath $(BIN))/reachsim"

run: $(READY)  ## one game-day of the reference workload
	$(BIN)/reachsim run

test: $(READY)
	$(BIN)/reachsim run --ticks 0 --saved 0 > /dev/null  # compiles on every core
	$(BIN)/pytest -q -n 2 --dist loadfile -rsfE

test-long: $(READY)  ## the scenarios that take several seconds each
	$(BIN)/pytest -q -n 2 --dist loadfile -rsfE -m "long and not soak"

lint: $(VENV)/lint build/typing/reachsim $(WEB)/node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(WEB)/node_modules/.bin/biome ci --error-on-warnings --config-path $(WEB) gateway/web
	$(WEB)/node_modules/.bin/tsc --project $(WEB)
	$(BIN)/gdlint examples/godot
	$(BIN)/gdformat --check examples/godot

docs: $(READY)  ## the files that are generated from the source
	$(BIN)/python tests/api_reference.py
	$(BIN)/python tests/csharp_messages.py
	$(BIN)/reachsim features --schema > docs/pack.schema.json
	$(BIN)/python -m reachsim.protocol.schema > docs/protocol.schema.json

manual: $(READY)  ## the manual's examples, with a wheel that is installed outside the checkout
	$(BIN)/pytest -q -m installed

test-voice: $(VENV)/model  ## talks through a real small language model, which it downloads
	$(BIN)/pytest -q -m model -rP tests/server/test_real_model.py

bench: $(VENV)/bench
	$(BIN)/reachsim bench
	$(BIN)/reachsim bench --pack examples/illness --at-most 20

soak: $(VENV)/bench  ## whole game-days, fuzzing, a million inputs from a swarm, and 5,000 schedules of the fault simulator
	$(BIN)/pytest -q -n 2 -m soak -rP
	PYTHONPATH=tests $(BIN)/python -m faults 0 5000

wheel: $(READY)  ## in dist/, with compiled kernels
	PIP_CONSTRAINT=$(LOCK) PIP_BUILD_CONSTRAINT=$(LOCK) $(BIN)/python deploy/wheel.py dist

bundle: $(VENV)/bundle  ## dist/reachsim, for players who have no Python; PACK=DIR puts a pack in
	rm -rf dist/reachsim
	$(BIN)/python deploy/bundle.py dist/reachsim $(if $(PACK),--pack "$(PACK)")

deployed: test-partition test-ray test-bundle test-files test-services test-windows

test-partition: $(READY)  ## needs root and `ip`
	$(DEPLOYED)/test_partition.py

test-ray: $(VENV)/ray  ## likewise
	$(DEPLOYED)/test_ray.py

test-bundle: $(VENV)/bundle
	$(DEPLOYED)/test_bundle.py

test-files: $(READY)  ## needs promtool, systemd-analyze and docker-compose 2 or later
	$(DEPLOYED)/test_files.py

test-services: $(READY)  ## needs root, `ip`, `setpriv` and docker-compose 2 or later
	$(DEPLOYED)/test_services.py

test-windows: $(READY)  ## needs wine, micromamba and GNU ld
	$(DEPLOYED)/test_windows.py

lock:  ## move constraints.txt to the newest versions; with UPGRADE= only as far as pyproject.toml demands
	$(PYTHON) -m venv build/lock
	build/lock/bin/pip install $(PIP_FLAGS) --upgrade uv
	$(PYTHON) -c 'import tomllib; print(*tomllib.load(open("pyproject.toml", "rb"))["build-system"]["requires"], sep="\n")' \
		| build/lock/bin/uv pip compile pyproject.toml - --all-extras --universal --python-version 3.11 \
		$(UPGRADE) --quiet --no-annotate --custom-compile-command "make lock" --output-file $(LOCK)

newest:  ## lint and test with the newest versions that pyproject.toml allows, in a venv of their own
	rm -rf build/newest
	$(MAKE) --keep-going VENV=build/newest LOCK= lint test

clean:
	rm -rf $(VENV) build dist *.egg-info

$(READY): pyproject.toml $(LOCK)
	$(PYTHON) -m venv $(VENV)
	$(INSTALL) -e ".[test]"
	touch $@

$(VENV)/lint $(VENV)/bench $(VENV)/bundle $(VENV)/ray: $(READY)
	$(INSTALL) -e ".[$(@F)]"
	touch $@

$(VENV)/model: $(READY)
	$(INSTALL) torch==2.13.0 transformers
	touch $@

$(WEB)/node_modules: $(WEB)/package-lock.json
	npm ci --silent --prefix $(WEB)
	touch $@

# The repository root is the package, and mypy finds a package only by its name.
build/typing/reachsim:
	mkdir -p build/typing
	ln -s ../.. $@
