"""How hard missions are, over many seeded deals."""
