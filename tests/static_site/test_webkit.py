"""The static site in Safari's engine."""

import crewsolve
from tests.static_site.hosted import Host
from tests.web.served import EXAMPLES, names
from tests.webkit import webkit

LOST = crewsolve.load(EXAMPLES / "lost.crew")


def test_with_the_host_gone_a_loss_is_entered_kept_and_reviewed(site):
    with webkit() as safari:
        with Host(site) as host:
            safari.call("url", url=f"{host.url}#/new?mission=3")
            safari.find("html[data-offline=ready]")
        safari.call("refresh")
        safari.find("html[data-engines=ready]")
        safari.press("Start")
        safari.find("[data-saved=true]")
        cards = [card for hand in LOST.hands[:3] for card in names(sorted(hand))]
        for keys in "".join(cards), "Y3Y7Y7Y3", "".join(names(LOST.plays)):
            safari.type(keys.lower())
            safari.find("[data-saved=true]")
        safari.click("[aria-label='Next: Review']")
        safari.find(".choice.mistake[data-mark=doomed]")
        safari.call("refresh")
        safari.find("html[data-engines=ready]")
        safari.find("//h1[contains(., 'trick 2')]")
