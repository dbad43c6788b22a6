"""The text in an HTML mail or a saved web page."""

from html.parser import HTMLParser

_BLOCKS = frozenset({"p", "div", "pre", "li", "tr", "blockquote", "h1", "h2", "h3", "h4", "h5", "h6", "table", "hr"})
_HIDDEN = frozenset({"script", "style", "title"})


def html_to_text(html: str) -> str:
    """Spaces and line ends are kept as they are, since a summary's indentation helps to read it."""
    page = _Page()
    page.feed(html.replace("\r\n", "\n").replace("<![", "<!-["))  # the parser rejects marked sections it does not know
    page.close()
    return "".join(page.pieces)


class _Page(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.pieces: list[str] = []
        self._hidden = False
        self._after_break = False
        self._link: str | None = None

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._hidden = tag in _HIDDEN
        if tag == "a":
            self._link = dict(attrs).get("href")
        elif tag == "br":
            self.pieces.append("\n")
            self._after_break = True
        else:
            self._end_block(tag)

    def handle_endtag(self, tag: str) -> None:
        self._hidden = False
        if tag == "a" and self._link and self._link not in "".join(self.pieces[-1:]):
            self.pieces.append(f" <{self._link}>")
        self._end_block(tag)

    def handle_data(self, data: str) -> None:
        text = data.removeprefix("\n") if self._after_break else data
        self._after_break = False
        if text and not self._hidden:
            self.pieces.append(text)

    def _end_block(self, tag: str) -> None:
        if tag in _BLOCKS and self.pieces and not self.pieces[-1].endswith("\n"):
            self.pieces.append("\n")
            self._after_break = True
