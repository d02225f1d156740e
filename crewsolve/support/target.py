"""Where compiled code is to run: on this machine, or as WebAssembly in a browser."""

import os
import sys

IN_BROWSER = sys.platform == "emscripten"
BUILDING_SITE = os.environ.get("CREWSOLVE_TARGET") == "browser"  # Such a process compiles, but runs nothing.
FOR_BROWSER = IN_BROWSER or BUILDING_SITE
