from tests.factories import make_individual, write
from vuk_league.league import codes
from vuk_league.league.models import Pupil
from vuk_league.league.registration import aliases


def test_check_digit_catches_every_wrong_digit_and_every_swap_of_neighbours(db):
    for code in map(str, codes.new_player_codes(20)):
        assert len(code) == 6
        slips = {code[:i] + digit + code[i + 1 :] for i in range(6) for digit in "0123456789"}
        slips |= {code[:i] + code[i + 1] + code[i] + code[i + 2 :] for i in range(5)}
        assert [slip for slip in slips if codes.is_player_code(int(slip))] == [code]


def test_codes_grow_to_seven_digits_only_when_the_six_digit_ones_are_gone(season):
    player = make_individual(season)
    named, last = codes.new_player_codes(2)
    write(player, named)
    six_digits = {codes.with_check_digit(stem) for stem in range(10_000, 100_000)}
    first, second = codes.new_player_codes(
        2, reserved=six_digits - {player.pupil.code, named, last}
    )
    assert first == last
    assert len(str(second)) == 7
    assert codes.is_player_code(second)


def test_aliases_are_all_different_and_fit_their_column(db):
    drawn = aliases.new_aliases(3000)
    assert len(set(drawn)) == 3000
    assert max(map(len, drawn)) <= Pupil._meta.get_field("alias").max_length
