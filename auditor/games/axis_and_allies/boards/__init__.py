"""The boards that ship with the auditor, for logs that no map file stands behind."""
