"""B. Andersson's house rules for Axis & Allies Classic."""
