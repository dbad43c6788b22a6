"""Bytes to events. Each family of formats has `read(sources, request) -> Record`."""
