"""The small language in which a group writes its own rules. It is compiled to closures; nothing reaches eval."""
