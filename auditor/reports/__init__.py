"""A module a format, each with `render(report) -> str`."""

FORMATS = ("text", "json", "sarif", "markdown", "bbcode", "html")
