"""Tests the small pieces of text that the rules build."""

from pipkeeper.rules.prose import shortened


def test_a_long_sentence_is_cut_between_words_and_a_name_wherever_it_must_be():
    sentence = "Junia Hale rolls against the Tollkeeper, and succeeds, notwithstanding the Pain."
    assert shortened(sentence, 60) == "Junia Hale rolls against the Tollkeeper, and succeeds…"
    assert shortened("a " + "x" * 80, 60) == "a " + "x" * 57 + "…"
    assert shortened("Maximiliana Wolfeschlegel", 18) == "Maximiliana Wolfe…"
