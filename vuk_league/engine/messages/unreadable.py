"""Why a log or a sheet of cards cannot be read."""

from vuk_league.engine.messages.text import Text

UNREADABLE = {
    "too_long.bytes": Text(
        "Ez a napló túl hosszú: legfeljebb {limit} kB lehet. Egy naplóba egy játszmát írj.",
        "This log is too long: the limit is {limit} kB. Write one game in one log.",
    ),
    "too_long.actions": Text(
        "Ez a napló túl hosszú: legfeljebb {limit} lépés lehet benne. Egy naplóba egy játszmát "
        "írj.",
        "This log is too long: the limit is {limit} actions. Write one game in one log.",
    ),
    "player_count.missing": Text(
        "Írd a napló elejére, kik játszottak, így: Játékosok: Bea, András",
        "Begin the log with who played, like this: Players: Bea, András",
        2,
    ),
    "player_count.range": Text(
        "Legalább 2, legfeljebb 6 játékos lehet, itt {count} van. A nevek közé tegyél vesszőt.",
        "A game has 2 to 6 players, and this one has {count}. Put commas between the names.",
        2,
    ),
    "player_count.equal": Text(
        "Két játékosnak is ez a neve: „{text}”. Írj az egyikhez még egy betűt.",
        "Two players are called “{text}”. Add a letter to one of them.",
    ),
    "unknown_player": Text(
        "„{text}” nincs a játékosok között.", "“{text}” is not one of the players."
    ),
    "syntax.player_name": Text(
        "„{text}” nem lehet játékos neve, mert a naplóban mást jelent. Válassz becenevet, csak "
        "betűkből.",
        "“{text}” cannot be a player's name, as it means something else in a log. Choose a "
        "nickname with letters only.",
    ),
    "syntax.players_twice": Text(
        "A játékosokat csak egyszer sorold fel.", "List the players only once."
    ),
    "syntax.deck_twice": Text(
        "{player} paklija kétszer szerepel. Töröld az egyiket.",
        "The deck of {player} is given twice. Delete one.",
    ),
    "syntax.head": Text(
        "Ezt a sorkezdést nem ismerem: „{text}”.", "I do not know a line that begins with “{text}”."
    ),
    "syntax.late_head": Text(
        "Ennek a sornak az első kör előtt a helye. Tedd a napló elejére.",
        "This line belongs before the first turn. Move it to the top.",
    ),
    "syntax.before_first_turn": Text(
        "„{text}”: előbb írd oda, kinek a köre ez, így: 1. Bea: köröl",
        "“{text}”: first say whose turn it is, like this: 1. Bea: pass",
    ),
    "syntax.name_and_figure": Text(
        "„{text}”: ide név és szám kell, így: Bea 32, András 40",
        "“{text}”: a name and a number go here, like this: Bea 32, András 40",
    ),
    "syntax.end": Text(
        "Az utolsó sorba minden játékost egyszer írj be, így: Vége: Bea 23, András 27",
        "The last line needs every player once, like this: End: Bea 23, András 27",
    ),
    "syntax.verb": Text(
        "Ilyen lépést nem ismerek: „{text}”.", "I do not know an action called “{text}”."
    ),
    "syntax.form": Text(
        "Ezt nem értem: „{text}”. Így írd: {form:word} (a lépések közé pontosvessző kell).",
        "I cannot read “{text}”. Write it like this: {form:word} (with a semicolon between "
        "actions).",
    ),
    "syntax.land_figures": Text(
        "Minden játékos területét írd oda, sorban: {count} szám kell, itt {written} van.",
        "Give everybody's land, in turn order: that is {count} figures, and here I see {written}.",
    ),
    "syntax.answer": Text(
        "A választ egy sorba írd, zárójelbe, névvel: (András: kijátszik Verem)",
        "Write an answer on one line, in brackets, with the name: (András: play Verem)",
    ),
    "syntax.card_line": Text(
        "A lapot így írd le: Lap: Farkas = állat, 6 Ap, erő 7",
        "Describe a card like this: Card: Wolf = animal, 6 Ap, strength 7",
    ),
    "syntax.card_name": Text(
        "„{text}” nem lehet lap neve. A név 1–100 betű, és nincs benne # ; : , ( ) @ / + = > "
        "vagy idézőjel.",
        "“{text}” cannot be a card's name. A name has 1 to 100 letters, and no # ; : , ( ) @ / +"
        " = > or quotation mark.",
    ),
    "syntax.phrase": Text(
        "Ezt nem értem: „{text}”. Vesszővel elválasztva ilyeneket írhatsz: állat, 3 Ap, erő 5, "
        "méreg 1, támadás +2 ha emlős.",
        "I cannot read “{text}”. Write phrases like these, with commas between: animal, 3 Ap, "
        "strength 5, venom 1, attack +2 if mammal.",
    ),
    "syntax.contradiction": Text(
        "„{text}” ellentmond annak, ami már a lapon áll. Csak az egyik maradjon.",
        "“{text}” contradicts what the card already says. Keep only one.",
    ),
    "syntax.many_phrases": Text(
        "Egy lapon legfeljebb {limit} dolgot sorolhatsz fel.",
        "A card can list at most {limit} things.",
    ),
    "syntax.card_number": Text(
        "„{text}” nem sorszám. Ide egész szám kell, vagy maradjon üresen.",
        "“{text}” is not a card number. It must be a whole number, or empty.",
    ),
    "syntax.card_figure": Text(
        "„{text}”: ebbe az oszlopba egész szám kell. Ha nem ismert, maradjon üresen.",
        "“{text}”: this column takes a whole number. Leave it empty if it is unknown.",
    ),
    "syntax.no_card_name": Text("Hiányzik a lap neve.", "The card's name is missing."),
    "syntax.card_twice": Text(
        "{card}: ez a név vagy sorszám már szerepel itt: {row}. sor.",
        "{card}: row {row} already has this name or number.",
    ),
    "syntax.no_headings": Text(
        "Nincs „név” fejlécű oszlop. A táblázat így kezdődjön: sorszám, név, típus, költség, erő…",
        "No column is headed “name”. The sheet should begin: number, name, kind, cost, strength…",
    ),
    "syntax.towers": Text(
        "Az építmény ára bástya, minden más lapé Ap vagy km2.",
        "A building costs towers; every other card costs Ap or km2.",
        8,
    ),
}
