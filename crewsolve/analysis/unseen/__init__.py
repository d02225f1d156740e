"""The hands that one player cannot see: what limits them, and every deal that fits."""
