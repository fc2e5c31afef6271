"""The picture that goes with an alias."""

_DRAWN = {
    **{"Medve": "bear", "Szarvas": "deer", "Őz": "deer", "Róka": "fox", "Nyúl": "hare"},
    **{"Sün": "hedgehog", "Hiúz": "lynx", "Bagoly": "owl", "Kuvik": "owl", "Farkas": "wolf"},
}


def portrait(alias: str) -> str:
    """The static path of its animal, if that is one that we have drawn, or else of the emblem."""
    drawn = (f"img/animals/{_DRAWN[word]}.svg" for word in alias.split() if word in _DRAWN)
    return next(drawn, "img/emblem.svg")
