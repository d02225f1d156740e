"""Goals: one small language for every task and condition of both games. docs/missions.md introduces it."""
