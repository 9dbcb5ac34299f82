"""A server's refusals travel as a reason and its values, beside the English."""

from gettext import NullTranslations

from war_protocol import messages as m
from war_protocol.errors import Refusal
from war_protocol.host_commands import Done
from war_protocol.outcomes import Outcome
from war_protocol.reasons import Reason
from war_words import speaking
from world import Raw, World


class Shouting(NullTranslations):
    def gettext(self, sentence):
        return sentence.replace("has switched", "HAS SWITCHED")


def test_a_refusal_is_put_into_the_readers_language():
    world = World(variants_off=frozenset(["casino"]))
    error = Raw(world).join(rules="casino").last(m.Error)
    assert error.reason == "variant_off"
    assert error.values == {"game": "casino", "other": "classic"}
    assert error.message == "The host has switched casino off. Try another, like classic."
    with speaking(Shouting()):
        assert error.text == "The host HAS SWITCHED Casino off. Try another, like Classic."


def test_a_reason_or_values_from_another_release_fall_back_to_the_english():
    assert m.Error("not_allowed", "No.", "from_the_future").text == "No."
    assert m.Error("variant_off", "No.", "variant_off", {"other_name": "x"}).text == "No."


def test_no_outcome_shares_a_name_with_a_reason():
    assert Outcome.__members__.keys().isdisjoint(Reason.__members__)


def test_a_game_is_named_in_words_for_people_and_as_it_is_typed_for_consoles():
    refusal = m.Error.of(Refusal(Reason.other_rules, code="DEN", game="sums highest=5", size=4))
    assert "plays Adding, up to 5 for" in refusal.text
    assert "plays sums highest=5 for" in refusal.message
    done = Done.of(Outcome.league_open, game="quick face-down=1")
    assert done.text.endswith("a league of Short game.")
    assert done.message.endswith("a league of quick face-down=1.")
