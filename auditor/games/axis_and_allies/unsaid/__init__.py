"""Works out what a log leaves unsaid: cargo, landings, losses and routes. What stays open is put in doubt."""
