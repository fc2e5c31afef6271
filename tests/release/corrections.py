"""Where a release was wrong, and today's code differs from it on purpose."""

import re

_CORRECTED = [
    # A team's name that holds a pupil's is no longer public. Its club and the commands keep it.
    r"(league_publicline| /api/v1/seasons/| /leaderboards/).* name: "
    r"was 'Próba Kata csapata', is 'Csapat'",
    r"league_publicline \d+ words: was ' proba kata csapata (.*)', is ' csapat \1'",
]


def unintended(differences):
    return [it for it in differences if not any(re.fullmatch(rule, it) for rule in _CORRECTED)]
