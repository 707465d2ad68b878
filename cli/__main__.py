"""`python -m reachsim.cli` is the `reachsim` command."""

from .main import main

if __name__ == "__main__":
    main()
