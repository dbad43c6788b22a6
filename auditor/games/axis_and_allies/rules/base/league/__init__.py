"""What leagues dispute: bids, and the choices that belong to the defender."""
