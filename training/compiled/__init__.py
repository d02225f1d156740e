"""The training games, compiled like the simulator that they run on."""
