"""A module a format, each with `render(report) -> str`."""

FORMATS = ("text", "json", "sarif", "markdown", "bbcode", "html")
GENERATOR = "pbem-auditor report"  # marks our own pages, which quote turns and must not be taken for them
