PYTHON ?= python3
BIN := .venv/bin
READY := .venv/ready
INSTALL := $(BIN)/pip install --quiet --no-compile --disable-pip-version-check

unexport PYTHONDONTWRITEBYTECODE  # or every worker would parse all of Numba again

.PHONY: play run test lint manual bench soak clean

play: $(READY)  ## in the browser
	$(BIN)/reachsim play

run: $(READY)  ## one game-day of the reference workload
	$(BIN)/reachsim run

test: $(READY)
	$(BIN)/reachsim run --ticks 0 --saved 0 > /dev/null  # compiles on every core
	$(BIN)/pytest -q -n 2 --dist loadfile -rsfE

lint: .venv/linters build/typing/reachsim
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/gdlint examples/godot
	$(BIN)/gdformat --check examples/godot

manual: $(READY)  ## the manual's examples, with a wheel that is installed outside the checkout
	$(BIN)/pytest -q -m installed

bench: $(READY)
	$(BIN)/reachsim bench
	$(BIN)/reachsim bench --pack examples/illness --at-most 20

soak: $(READY)  ## the long tests, and 5,000 schedules of the fault simulator
	$(BIN)/pytest -q -n 2 -m soak -rP
	PYTHONPATH=tests $(BIN)/python -m faults 0 5000

clean:
	rm -rf .venv build *.egg-info

$(READY): pyproject.toml
	$(PYTHON) -m venv .venv
	$(INSTALL) -e ".[test]"
	touch $@

.venv/linters: $(READY)
	$(INSTALL) -e ".[lint]"
	touch $@

# The repository root is the package, and mypy finds a package only by its name.
build/typing/reachsim:
	mkdir -p build/typing
	ln -s ../.. $@
