PYTHON ?= python3
BIN := .venv/bin
READY := .venv/ready
INSTALL := $(BIN)/pip install --quiet --no-compile --disable-pip-version-check
DEPLOYED := $(BIN)/pytest -q -m deployed tests/deployed

unexport PYTHONDONTWRITEBYTECODE  # or every worker would parse all of Numba again

.PHONY: play run test test-long lint manual bench soak bundle clean deployed test-partition test-ray test-bundle test-files

play: $(READY)  ## in the browser
	$(BIN)/reachsim play

run: $(READY)  ## one game-day of the reference workload
	$(BIN)/reachsim run

test: $(READY)
	$(BIN)/reachsim run --ticks 0 --saved 0 > /dev/null  # compiles on every core
	$(BIN)/pytest -q -n 2 --dist loadfile -rsfE

test-long: $(READY)  ## the scenarios that take several seconds each
	$(BIN)/pytest -q -n 2 --dist loadfile -rsfE -m "long and not soak"

lint: .venv/lint build/typing/reachsim
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/gdlint examples/godot
	$(BIN)/gdformat --check examples/godot

manual: $(READY)  ## the manual's examples, with a wheel that is installed outside the checkout
	$(BIN)/pytest -q -m installed

bench: .venv/bench
	$(BIN)/reachsim bench
	$(BIN)/reachsim bench --pack examples/illness --at-most 20

soak: .venv/bench  ## whole game-days, fuzzing, and 5,000 schedules of the fault simulator
	$(BIN)/pytest -q -n 2 -m soak -rP
	PYTHONPATH=tests $(BIN)/python -m faults 0 5000

bundle: .venv/bundle  ## dist/reachsim, for players who have no Python; PACK=DIR puts a pack in
	rm -rf dist/reachsim
	$(BIN)/python deploy/bundle.py dist/reachsim $(if $(PACK),--pack "$(PACK)")

deployed: test-partition test-ray test-bundle test-files

test-partition: $(READY)  ## needs root and `ip`
	$(DEPLOYED)/test_partition.py

test-ray: .venv/ray  ## likewise
	$(DEPLOYED)/test_ray.py

test-bundle: .venv/bundle
	$(DEPLOYED)/test_bundle.py

test-files: $(READY)  ## needs promtool, systemd-analyze and docker-compose
	$(DEPLOYED)/test_files.py

clean:
	rm -rf .venv build dist *.egg-info

$(READY): pyproject.toml
	$(PYTHON) -m venv .venv
	$(INSTALL) -e ".[test]"
	touch $@

.venv/lint .venv/bench .venv/bundle .venv/ray: $(READY)
	$(INSTALL) -e ".[$(@F)]"
	touch $@

# The repository root is the package, and mypy finds a package only by its name.
build/typing/reachsim:
	mkdir -p build/typing
	ln -s ../.. $@
