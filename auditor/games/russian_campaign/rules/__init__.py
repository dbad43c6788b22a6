"""The rules of the pack `russian-campaign-2`, with a module a topic."""
