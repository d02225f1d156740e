"""`python -m crewsolve` is the `crewsolve` command."""

from crewsolve.cli import main

if __name__ == "__main__":
    main(prog_name="crewsolve")
