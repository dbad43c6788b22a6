"""The fifteen house rules, a file a topic."""
