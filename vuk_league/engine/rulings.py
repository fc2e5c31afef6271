"""The questions that the rulebook leaves open. The answers are ours, not the publisher's."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from vuk_league.engine.messages import WORDS

RULING_CHOICES = {
    "tie": ("both_survive", "both_die"),
    "weaker_attacker": ("forbidden", "dies", "survives"),
    "free_defender": ("until_fought", "until_destroyed"),
    "overshoot": ("what_is_left", "full_strength"),
}


@dataclass(frozen=True, slots=True)
class Rulings:
    tie: str = "both_survive"
    weaker_attacker: str = "forbidden"  # page 12
    free_defender: str = "until_fought"
    overshoot: str = "what_is_left"

    def __post_init__(self) -> None:
        for name, choices in RULING_CHOICES.items():
            if getattr(self, name) not in choices:
                raise ValueError(
                    f"{name} cannot be {getattr(self, name)!r}: choose from {', '.join(choices)}"
                )

    @classmethod
    def of(cls, chosen: Mapping[str, str]) -> "Rulings":
        """The defaults with these changes. Raises ValueError for an unknown name or choice."""
        for name in chosen:
            if name not in RULING_CHOICES:
                raise ValueError(f"{name!r} is no ruling: choose from {', '.join(RULING_CHOICES)}")
        return cls(**chosen)

    def neighbours(self) -> Iterator[tuple[str, str, "Rulings"]]:
        """Every set of rulings that differs in one, with that one's name and choice."""
        for name, choices in RULING_CHOICES.items():
            for choice in choices:
                if choice != getattr(self, name):
                    yield name, choice, replace(self, **{name: choice})


DEFAULT_RULINGS = Rulings()


def describe_ruling(name: str, choice: str, language: str = "hu") -> str:
    return WORDS[f":{name}_{choice}"].text(language)
