"""Two pages about game logs: how to write one, and the rulings."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from vuk_league import engine
from vuk_league.engine import Verb
from vuk_league.league.models import Season

# The example game of the rulebook's page 12.
FIRST_GAME = """Players: Bea, András
Bea: pass
András: pass
Bea: pass; Ap 3
András: play Fazekas-fémlepke; border Fazekas-fémlepke; capture Fazekas-fémlepke; land 24 26
Bea: play Harcias termesz; Ap 2
András: play Gemenci erdő; capture Fazekas-fémlepke; land 23 27
Bea: border Harcias termesz; Ap 6
András: pass; Ap 5
"""
# Every action once at least, with invented cards. The page quotes the first of each.
FULL_GAME = """Players: Bea, András
Card: Sas = animal, 1 Ap, strength 4, bird, carnivore, flies
Card: Veréb = animal, 1 Ap, strength 2, bird, flies
Card: Kamilla = plant, 1 Ap, cures
Card: Fészek = building, 1 towers, income +1
Card: Kéngőz = trap, 1 Ap, poisons 1, except smell 3
Bea: play Sas; border Sas
András: hide 1
Bea: play Kamilla; capture Sas
(András: reveal Kéngőz)
retreat Sas
András: play Veréb; play Fészek; build Veréb -> Fészek; Ap 1
Bea: use Kamilla -> Sas; play Veréb; feed Veréb -> Sas; attack Sas -> Veréb
András: pass
Bea: centre Sas; land 25 25
András: concede
End: Bea 25, András 25
"""
# These would stop the example's replay.
UNCHECKED = [
    engine.Action(Verb.BY_HAND, 0),
    engine.Action(Verb.SET_LAND, 0, figures=(23,)),
    engine.Action(Verb.SET_AP, 0, figures=(3,)),
    engine.Action(Verb.STRENGTHEN, 0, (engine.Ref("Sas"),)),
    engine.Action(Verb.WEAKEN, 0, (engine.Ref("Sas"),)),
    engine.Action(Verb.DISCARD, 0, (engine.Ref("Sas"),)),
]
MEANINGS = {
    Verb.PLAY: _("You play a card from your hand."),
    Verb.BORDER: _("You move an animal to the border."),
    Verb.CENTRE: _("You move it back to the centre."),
    Verb.CAPTURE: _("You take land."),
    Verb.ATTACK: _("You attack a card. Put a + between animals that attack together."),
    Verb.FEED: _("You feed the first card to the second."),
    Verb.USE: _("You cure, poison or build with a plant or a fungus."),
    Verb.BUILD: _("Your animal works on a building."),
    Verb.HIDE: _("You lay a trap face down, and pay this many Ap."),
    Verb.REVEAL: _("You spring your face-down trap."),
    Verb.RETREAT: _("A trap has weakened your attacker, and you call it back."),
    Verb.PASS: _("You do nothing."),
    Verb.CONCEDE: _("You give up the game."),
    Verb.AP: _("The Ap that you have now. You may leave it out."),
    Verb.LAND: _("Everybody’s land, in turn order. You may leave it out."),
    Verb.BY_HAND: _("From here you count by hand, and the rest is not checked."),
    Verb.SET_LAND: _("A card that I cannot work out has changed your land to this."),
    Verb.SET_AP: _("Such a card has changed your Ap to this."),
    Verb.STRENGTHEN: _("Such a card has made your animal stronger by 1."),
    Verb.WEAKEN: _("Such a card has made it weaker by 1."),
    Verb.DISCARD: _("Such a card has taken your card off the table."),
}
QUESTIONS = {
    "tie": (
        _("What if the attack equals the defence?"),
        _("Page 9 shows only a fight that the stronger side wins."),
    ),
    "weaker_attacker": (
        _("What if the attacker is the weaker?"),
        _("In the example on page 12, the weaker animal cannot attack. No rule says more."),
    ),
    "free_defender": (
        _("How long does a defender block the way?"),
        _("Page 9 speaks of a free defender, but does not say when it stops being free."),
    ),
    "overshoot": (
        _("What if a capture is worth more than the land that is left?"),
        _("Page 9 does not say. The loser stops at 0 either way."),
    ),
}


def notation(request: HttpRequest) -> HttpResponse:
    language = get_language() or "hu"
    report = engine.check_log(FULL_GAME)
    names = report.steps[0].state.names
    firsts = {step.action.verb: step.action for step in reversed(report.steps) if step.action}
    firsts |= {action.verb: action for action in UNCHECKED}
    context = {
        "first_game": _translated(engine.check_log(FIRST_GAME), language),
        "full_game": _translated(report, language),
        "actions": [
            (engine.write_action(firsts[verb], names, language), meaning)
            for verb, meaning in MEANINGS.items()
        ],
        "answer": engine.write_action(firsts[Verb.REVEAL], names, language),
        "end": engine.write_action(firsts[Verb.END], names, language),
        "card": engine.write_declaration(report.declared[0], language),
    }
    return render(request, "gamelogs/notation.html", context)


def _translated(report: engine.Report, language: str) -> str:
    actions = [step.action for step in report.steps if step.action]
    names = report.steps[0].state.names
    return engine.write_log(names, actions, cards=report.declared, language=language)


def rulings(request: HttpRequest) -> HttpResponse:
    language = get_language() or "hu"
    season = Season.objects.current()
    chosen = engine.Rulings.of(season.rulings if season else {})
    questions = [
        {
            "question": QUESTIONS[name][0],
            "reason": QUESTIONS[name][1],
            "choices": [
                (engine.describe_ruling(name, it, language), it == getattr(chosen, name))
                for it in choices
            ],
        }
        for name, choices in engine.RULING_CHOICES.items()
    ]
    return render(request, "gamelogs/rulings.html", {"questions": questions})
