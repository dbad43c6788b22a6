"""Our loop over Lark's tables gives just what Lark's own gives."""

import re
from random import Random

import lark as upstream
import pytest
from lark import Lark, UnexpectedInput

from auditor.core.parsing import Token, Transformer, Tree
from auditor.core.parsing.grammar import tables_of
from auditor.core.parsing.lalr import Parser
from auditor.core.resources import data_dir

GRAMMARS = {
    ("triplea", "line"): "triplea/*.txt",
    ("axis_and_allies", "line"): "[1c]*/*.turn",
    ("war_in_russia", "line"): "war-in-russia/**/*.turn",
    ("russian_campaign", "line"): "russian-campaign/*.turn",
    ("checks", "check"): "packs/*.toml",
}
EVERY_FEATURE = r"""
    start: _items ["!" NUMBER] tail?
    _items: item ("," item)*
    ?item: NAME | NUMBER | "none" -> nothing | "(" item ")" | "pair" [NAME] ":" [NUMBER]
    !tail: "." "end"
    NAME: /[a-z]+/
    NUMBER: /\d+/
    %ignore /\s+/
"""


class Features(Transformer):
    spreads_children = True

    def NUMBER(self, token):
        return int(token)

    @upstream.v_args(inline=True)
    def tail(self, stop, word):
        return stop + word


def spelt_out(value):
    if isinstance(value, Token | upstream.Token):
        return value.type, str(value), value.start if isinstance(value, Token) else value.start_pos
    is_tree = isinstance(value, Tree | upstream.Tree)
    return (str(value.data), list(map(spelt_out, value.children))) if is_tree else value


def by_lark(lark, text):
    try:
        return spelt_out(lark.parse(text))
    except UnexpectedInput:
        return None


@pytest.mark.parametrize(
    ("text", "parses"),
    [
        ("a", True),
        (" nonesuch, none, ((7)) ! 3 . end ", True),
        ("pair:, pair a:, pair:1,\n  pair a:1", True),
        ("", False),
        ("a,", False),
        ("a b", False),
        ("(a))", False),
        ("a?", False),
    ],
)
def test_each_feature_of_a_grammar(text, parses):
    lark = Lark(EVERY_FEATURE, parser="lalr", transformer=Features())
    ours = spelt_out(Parser(tables_of(lark), Features()).parse(text))
    assert ours == by_lark(lark, text)
    assert (ours is not None) == parses


def garbled(line, lines, dice):
    words = line.split(" ")
    at = dice.randrange(len(words))
    words[at : at + dice.randrange(2)] = dice.choices(dice.choice(lines).split(" "), k=dice.randrange(2))
    return " ".join(words)


@pytest.mark.parametrize(("grammar", "start"), GRAMMARS)
def test_the_samples_lines_whole_and_garbled(grammar, start, root):
    folder = data_dir("grammars")
    lark = Lark((folder / f"{grammar}.lark").read_text("utf-8"), parser="lalr", start=start, import_paths=[str(folder)])
    parser, dice = Parser(tables_of(lark), Transformer()), Random(grammar)
    text = "\n".join(path.read_text("utf-8") for path in sorted(root.glob(f"samples/{GRAMMARS[grammar, start]}")))
    lines = re.findall(r"check = '(.+)'", text) or [" ".join(line.split("#")[0].split()) for line in text.splitlines()]
    expected = {line: by_lark(lark, line) for line in [*lines, *(garbled(each, lines, dice) for each in lines * 3)]}
    assert {line: spelt_out(parser.parse(line)) for line in expected} == expected
    assert 10 < sum(tree is None for tree in expected.values()) < len(expected) - 10
