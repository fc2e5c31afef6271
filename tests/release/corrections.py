"""Where a release was wrong, and today's code differs from it on purpose."""

import re

_CORRECTED = [
    # A team's name that holds a pupil's is no longer public. Its club and the commands keep it.
    r"(league_publicline| /api/v1/seasons/| /leaderboards/).* name: "
    r"was 'Próba Kata csapata', is 'Csapat'",
    r"league_publicline \d+ words: was ' proba kata csapata (.*)', is ' csapat \1'",
    # The default has changed, so a stored season now names the ruling that it always had.
    r"league_season \d+ rulings: was \{(.*)\}, is \{\1(, )?'weaker_attacker': 'dies'\}",
    # A refusal begins with a short sentence.
    r" /api/v1/logs/ results 2 explanation: was '.*', is 'Line 9: Medve costs 7 Ap, but you .*'",
    # The catalogue makes the Borz stronger than these logs say, but it never fights or captures.
    # What stops them now is a trap that hangs on the butterfly's hearing, which nobody has given.
    r" /api/v1/logs/ results \d status: was 'invalid', is 'unverified'",
    r" /api/v1/logs/ results \d explanation: was 'Line 2: Borz: .*', is 'Line 6: Fazekas.*'",
]


def unintended(differences):
    return [it for it in differences if not any(re.fullmatch(rule, it) for rule in _CORRECTED)]
