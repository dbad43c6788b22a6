"""Reads the sentences of a mail: words to phrases, phrases to clauses, and clauses to drafts.

It is imported only for a line that the notation does not read, so that a log in the notation does not pay for it.
"""
