"""The app that `crewsolve serve` serves: guards, calls, and the scripts in static/."""
