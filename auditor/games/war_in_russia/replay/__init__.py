"""The replay of a campaign. `campaign` drives it, and `state` is what the rules see."""
