"""What follows a message for somebody who wrote the log, and not for one who taps a game."""

from vuk_league.engine.messages.text import Text

ADVICE = {
    "wrong_turn": Text(
        "Ha valaki nem lépett, írd be neki: köröl.", "For somebody who did nothing, write: pass."
    ),
    "after_attack": Text("Írd a támadás elé.", "Write this before the attack."),
    "no_attack": Text(
        "A választ zárójelben, rögtön a támadás után írd.",
        "Write an answer in brackets, straight after the attack.",
    ),
    "trap_not_laid.none": Text(
        "Ha a kezedből jön, ezt írd: kijátszik.", "For one from the hand, write: play."
    ),
    "bad_target.superfluous": Text(
        "Töröld a nyilat és ami utána áll.", "Delete the arrow and what follows it."
    ),
    "bad_target.needs_player": Text(
        "A nyíl után az ellenfél nevét írd.", "Put the opponent's name after the arrow."
    ),
    "bad_target.which_player": Text(
        "Írd oda, melyikre gondolsz, például: -> {player}",
        "Say which one you mean, for example: -> {player}",
    ),
    "bad_target.which_attacker": Text("A nyíl után írd oda, melyikre.", "Name it after an arrow."),
    "ambiguous_target": Text("Írd oda, kié: {card} @{player}", "Say whose it is: {card} @{player}"),
    "unknown_card": Text(
        "Ha jól írtad, mutasd be a napló elején egy „Lap:” sorban.",
        "If it is spelt right, describe it in a “Card:” line at the top.",
    ),
    "missing_fact": Text(
        "Nézd meg a lapon, és írd a napló elejére: Lap: {card} = …",
        "Look at the card and write at the top: Card: {card} = …",
    ),
    "manual_effect": Text(
        "Idáig minden rendben, a többit embernek kell átnéznie.",
        "All is well up to here; a person must check the rest.",
    ),
    "manual_effect.crowded": Text("Innen embernek kell átnéznie.", "A person must check the rest."),
}
