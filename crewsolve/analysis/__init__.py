"""Questions about attempts, answered with the engines and checked by the referee."""
