"""An exact solver and deal analyzer for The Crew: The Quest for Planet Nine."""
