"""The text in an HTML mail or a saved web page."""

import re
from html.parser import HTMLParser

_BLOCKS = frozenset({"p", "div", "pre", "li", "tr", "blockquote", "h1", "h2", "h3", "h4", "h5", "h6", "table", "hr"})
_HIDDEN = frozenset({"script", "style", "title"})
_BREAKS = re.compile(r"<(?:br|p|div)[\s/>]", re.IGNORECASE)
_KEEPS_LINES = re.compile(r"<pre[\s>]|white-space: ?pre", re.IGNORECASE)
_SOURCE_WRAP = re.compile(r"(?<=[^\s>]) ?\n[ \t]*(?=[^\s<])")


def html_to_text(html: str) -> str:
    """Spaces and line ends are kept as they are, since a summary's indentation helps to read it."""
    html = html.replace("\r\n", "\n").replace("<![", "<!-[")  # the parser rejects marked sections it does not know
    if len(_BREAKS.findall(html)) > 2 and not _KEEPS_LINES.search(html):
        html = _SOURCE_WRAP.sub(" ", html)  # tags end this page's lines, and Outlook wraps the source between them
    page = _Page()
    page.feed(f"{html}\n")
    page.handle_data(page.rawdata)  # after a tag that never ends; close() would search it again from every `<`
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
            self._link = None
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
