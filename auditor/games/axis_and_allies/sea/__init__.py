"""Which ship may have carried what. A log names no ships, so every assignment of troops to ships is tried."""
