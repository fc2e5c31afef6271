"""Doubts, notes, events, and the `:words` that other messages quote."""

from vuk_league.engine.messages.text import Text

DOUBTS_AND_NOTES = {
    "unknown_card": Text(
        "Ezt a lapot nem ismerem: „{text}”.",
        "I do not know the card “{text}”.",
    ),
    "missing_fact": Text(
        "{card}: nem tudom, {fact:word}.",
        "{card}: I do not know its {fact:word}.",
        3,
    ),
    "manual_effect": Text(
        "{card:A} olyat tud, amit nem tudok kiszámolni.",
        "{card} does something that I cannot work out.",
    ),
    "manual_effect.crowded": Text(
        "Annyi lap van az asztalon, hogy nem győzöm számolni.",
        "The table is too crowded for me to work out.",
    ),
    "manual_effect.by_hand": Text(
        "Innen kézzel számoltatok. Idáig minden rendben, a többit nem tudom ellenőrizni.",
        "From here you counted by hand. All is well up to here; I cannot check the rest.",
    ),
    "ambiguous_target": Text(
        "{card} több ellenfél előtt is van ({players:list}).",
        "Several opponents have {card} ({players:list}).",
    ),
    "declared_card": Text(
        "{card}: ezt a lapot úgy vettem, ahogy leírtad.",
        "{card}: I took this card as you described it.",
    ),
    "declared_card.known": Text(
        "{card}: ezt a lapot ismerem. A leírásodból csak azt vettem át, amit nem tudtam róla.",
        "{card}: I know this card. From your description I took only what I did not know of it.",
    ),
    "card_mismatch.no_bearing": Text(
        "{card:A} másképp szerepel a katalógusban, de ez a játszmán nem változtat. Ott ez áll: "
        "{has:words}, a naplóban ez: {written:words}.",
        "The catalogue has {card} otherwise, but that makes no difference to this game. It says "
        "{has:words}, and the log says {written:words}.",
    ),
    "title": Text("Ezt a sort címnek vettem.", "I took this line for a title."),
    "unknown_trait": Text(
        "„{text}”: ezt a szót nem ismerem, ezért olyan tulajdonságnak veszem, amelynek nincs "
        "saját szabálya.",
        "I do not know the word “{text}”, so I take it as a trait with no rule of its own.",
        3,
    ),
    "trap_evaded": Text(
        "{target} kikerülte a csapdát ({immune:filter}). {card} így is a gyűjtőbe kerül.",
        "{target} evaded the trap ({immune:filter}). {card} is spent all the same.",
        10,
    ),
    "diet_unchecked": Text(
        "{card} {diet:word}, ezért nem ellenőriztem, megeheti-e ezt: {food}.",
        "I did not check whether {card} ({diet:word}) may eat {food}.",
        11,
    ),
    "deck_too_small.two_players": Text(
        "{player} paklija {size} lapos. Ketten így is játszhattok, többen már csak 32 laptól.",
        "{player} has a deck of {size} cards. That will do for two players; more need 32 each.",
        11,
    ),
    "depends_on_ruling": Text(
        "A napló helyes lenne ezzel a szabályértelmezéssel: {meaning:word} ({ruling}={choice}).",
        "The log would be valid under this ruling: {meaning:word} ({ruling}={choice}).",
    ),
}

EVENTS = {
    "fight": Text(
        "Csata! A támadás: {attack:sum}. {target} védekezése: {defence:sum}.",
        "A fight! The attack is {attack:sum}. {target} defends with {defence:sum}.",
    ),
    "captured": Text(
        "{card} foglal ({attack:sum}). {player} {land} km²-t veszít.",
        "{card} captures ({attack:sum}). {player} loses {land} km².",
    ),
    "poisoned": Text(
        "{card} ({player}) ereje a méregtől ennyivel csökken: {level}.",
        "Poison takes {level} from the strength of {card} ({player}).",
    ),
    "destroyed": Text("{card} ({player}) a gyűjtőbe kerül.", "{card} ({player}) is discarded."),
    "finished": Text("{card} ({player}) felépült.", "{card} ({player}) is finished."),
    "out": Text("{player} kiesett.", "{player} is out."),
}

WORDS = {
    ":nearest": Text("Talán erre gondoltál: {nearest:list}?", "Did you mean: {nearest:list}?"),
    ":strength": Text("erő", "strength"),
    ":food": Text("táplálék", "food"),
    ":poison": Text("méreg", "poison"),
    ":border": Text("határ", "border"),
    ":centre": Text("központ", "centre"),
    ":cap": Text("(legfeljebb 20 lehet)", "(20 is the most)"),
    ":floor": Text("(legalább 0)", "(0 is the least)"),
    ":earlier": Text("korábbról", "from before"),
    ":income": Text("bevétel", "income"),
    ":hidden_trap": Text("rejtett csapda", "hidden trap"),
    ":fact_kind": Text("milyen típusú lap", "kind"),
    ":fact_cost": Text("mennyibe kerül", "cost"),
    ":fact_strength": Text("mekkora az ereje", "strength"),
    ":fact_group": Text("melyik állatcsoportba tartozik", "group"),
    ":fact_diet": Text("mit eszik", "diet"),
    ":fact_effect": Text("mi a hatása", "effect"),
    ":fact_flies": Text("tud-e repülni", "ability to fly"),
    ":fact_pack": Text("csapatban él-e", "pack sign"),
    ":fact_extinct": Text("kihalt-e", "extinction sign"),
    ":fact_venom": Text("van-e mérge", "venom"),
    ":fact_builds": Text("mennyit épít", "building speed"),
    ":fact_protected": Text("védett-e", "protection sign"),
    ":fact_climbs": Text("tud-e mászni", "ability to climb"),
    ":fact_hearing": Text("milyen a hallása", "hearing"),
    ":fact_sight": Text("milyen a látása", "sight"),
    ":fact_smell": Text("milyen a szaglása", "sense of smell"),
    ":menu_herbivore": Text("A növényevő csak növényt eszik.", "A herbivore eats only plants."),
    ":menu_carnivore": Text("A ragadozó csak állatot eszik.", "A carnivore eats only animals."),
    ":menu_insectivore": Text(
        "A rovarevő csak ízeltlábút eszik.", "An insectivore eats only arthropods."
    ),
    ":form_pass": Text("köröl", "pass"),
    ":form_play": Text(
        "kijátszik LAP, vagy kijátszik LAP -> CÉLPONT", "play CARD, or play CARD -> TARGET"
    ),
    ":form_border": Text("határra ÁLLAT", "border ANIMAL"),
    ":form_centre": Text("központba ÁLLAT", "centre ANIMAL"),
    ":form_use": Text("használ NÖVÉNY -> CÉLPONT", "use PLANT -> TARGET"),
    ":form_feed": Text("etet TÁPLÁLÉK -> ÁLLAT", "feed FOOD -> ANIMAL"),
    ":form_build": Text("épít ÁLLAT + ÁLLAT -> ÉPÍTMÉNY", "build ANIMAL + ANIMAL -> BUILDING"),
    ":form_attack": Text("támad ÁLLAT + ÁLLAT -> CÉLPONT", "attack ANIMAL + ANIMAL -> TARGET"),
    ":form_capture": Text(
        "foglal ÁLLAT, vagy foglal ÁLLAT -> JÁTÉKOS", "capture ANIMAL, or capture ANIMAL -> PLAYER"
    ),
    ":form_hide": Text("rejt 2", "hide 2"),
    ":form_reveal": Text(
        "felfed CSAPDA, vagy felfed CSAPDA -> ÁLLAT", "reveal TRAP, or reveal TRAP -> ANIMAL"
    ),
    ":form_retreat": Text("visszavonul ÁLLAT", "retreat ANIMAL"),
    ":form_concede": Text("feladja", "concede"),
    ":form_by-hand": Text("kézzel", "by-hand"),
    ":form_set-land": Text("új-terület 23", "set-land 23"),
    ":form_set-Ap": Text("új-Ap 3", "set-Ap 3"),
    ":form_strengthen": Text("erősödik ÁLLAT", "strengthen ANIMAL"),
    ":form_weaken": Text("gyengül ÁLLAT", "weaken ANIMAL"),
    ":form_discard": Text("gyűjtőbe LAP", "discard CARD"),
    ":form_Ap": Text("Ap 3", "Ap 3"),
    ":form_land": Text("terület 23 27", "land 23 27"),
    ":tie_both_survive": Text(
        "egyenlő erőnél mindenki életben marad", "in a tied fight everybody survives"
    ),
    ":tie_both_die": Text("egyenlő erőnél mindenki elpusztul", "in a tied fight everybody dies"),
    ":weaker_attacker_dies": Text("a gyengébb támadó elpusztul", "a weaker attacker dies"),
    ":weaker_attacker_survives": Text(
        "a gyengébb támadó életben marad", "a weaker attacker survives"
    ),
    ":weaker_attacker_forbidden": Text(
        "gyengébb állat nem támadhat", "a weaker animal may not attack"
    ),
    ":free_defender_until_fought": Text(
        "a védő addig állja az utat, amíg a körben nem csatázott",
        "a defender blocks until it has fought in the turn",
    ),
    ":free_defender_until_destroyed": Text(
        "a védő addig állja az utat, amíg él", "a defender blocks as long as it lives"
    ),
    ":overshoot_what_is_left": Text(
        "az utolsó foglalás csak a megmaradt területet hozza",
        "the last capture brings only the land that is left",
    ),
    ":overshoot_full_strength": Text(
        "az utolsó foglalás is a teljes erőt hozza", "the last capture brings the full strength"
    ),
}
