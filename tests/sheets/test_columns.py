from django.http import QueryDict
from django.template.loader import render_to_string

from vuk_league.sheets.accounting import LEAVE, Account, Spot
from vuk_league.sheets.columns import settle_columns
from vuk_league.sheets.headings import header_at
from vuk_league.sheets.reading import read_text
from vuk_league.web.accounting import answers_in, show_account

FIELDS = ("name", "class_label", "team")
TEXT = "név;Ki még;Anyja neve;Méret;osztály\nKiss Anna;<i>Fa Ede;Nagy Éva;134;5.a"


def settle(text=TEXT, **answers):
    table = read_text(text)
    account = Account({Spot("", 1, "ABCDE".index(c)).key: said for c, said in answers.items()})
    header = settle_columns(
        table,
        header_at(table, 0, FIELDS),
        table.rows[1:],
        account,
        fields=FIELDS,
        looks_needed=lambda cell: " " in cell,
    )
    return header.columns, account


def test_an_unused_column_is_left_out_or_asked_about():
    columns, account = settle()
    assert columns == {"name": 0, "class_label": 4}
    assert [(q.spot.letter, q.doubt.code) for q in account.questions] == [("B", "column_unclear")]
    assert [remark.spot.letter for remark in account.left_out] == ["C", "D"]


def test_the_users_word_beats_the_heading():
    columns, account = settle(A=LEAVE, B="name", D="team")
    assert columns == {"name": 1, "team": 3, "class_label": 4}
    assert not account.questions


def test_two_columns_with_one_meaning_are_a_question():
    for account in (settle(A="name", B="name")[1], settle("név;név\nAnna;Ede")[1]):
        assert len(account.questions) == 1


def test_the_preview_asks_in_fields_whose_answers_come_back():
    account = settle()[1]
    page = render_to_string("parts/account.html", {"account": show_account(account)})
    name = f"answer:{account.questions[0].key}"
    assert page.count(f'name="{name}"') == 1
    assert "&lt;i&gt;Fa Ede" in page
    assert "Nagy Éva" not in page
    assert answers_in(QueryDict(f"{name}=team&answer:x=&other=1")) == {"-1-1": "team"}
