"""One short game, in versions that the engine judges differently."""

OPENING = """Játékosok: Bea, András  # Kiss Bea kezd
1. Bea: köröl
1. András: köröl
2. Bea: köröl
2. András: kijátszik Fazekas-fémlepke; határra Fazekas-fémlepke; foglal Fazekas-fémlepke
"""

VALID = OPENING + "Vége: Bea 24, András 26\n"

INVALID = OPENING + "3. Bea: Ap 99\nVége: Bea 24, András 26\n"

UNVERIFIED = OPENING + "3. Bea: kijátszik Hiúz\nVége: Bea 24, András 26\n"
