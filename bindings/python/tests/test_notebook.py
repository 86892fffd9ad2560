"""What a notebook is given to draw."""

from html.parser import HTMLParser
from xml.etree import ElementTree

import tavern_engine as te

MARKUP = '<img src="x">'


class Tags(HTMLParser):
    def __init__(self, html: str) -> None:
        super().__init__()
        self.found: list[tuple[str, dict[str, str | None]]] = []
        self.feed(html)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.found.append((tag, dict(attrs)))


def bars(odds: te.Odds) -> dict[str | None, ElementTree.Element]:
    drawing = ElementTree.fromstring(odds._repr_html_())
    return {bar.findtext("title"): bar for bar in drawing.iterfind(".//rect[title]")}


def test_odds_are_drawn_to_scale() -> None:
    drawn = bars(te.Field(["* 2/2", "* 9/9"], [3, 1]).odds("* 5/5"))
    widths = [drawn[title].get("width") for title in ("Win 75.0%", "Tie 0.0%", "Loss 25.0%")]
    assert widths == ["360.0", "0.0", "120.0"]
    assert [drawn[title].get("height") for title in ("+1: 75.0%", "-1: 25.0%")] == ["70.0", "23.3"]


def test_odds_with_no_finished_battle_have_no_histogram() -> None:
    assert len(bars(te.odds("* 1/999999\nvs\n* 1/999999", battles=3))) == 3


def test_pages_are_framed_and_names_stay_text() -> None:
    card = "[[card]]\nname = '{}'\nattack = 1\nhealth = 1\npool = true\n"
    cards = te.CardSet(built_in_cards=False).loads(card.format(MARKUP) + card.format("Plain"))
    for shown in te.Matchup([MARKUP], ["Plain"], cards=cards).replay(), te.balance(cards, deals=5):
        [(tag, attributes)] = Tags(shown._repr_html_()).found
        assert (tag, attributes["sandbox"]) == ("iframe", "allow-scripts")
        assert attributes["srcdoc"] == shown.to_html()
        assert "img src" in shown.to_html()
        assert "img" not in dict(Tags(shown.to_html()).found)
