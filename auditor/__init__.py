"""Audits turns of wargames played by e-mail or forum."""
