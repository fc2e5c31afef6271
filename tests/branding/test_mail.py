from email import message_from_bytes, policy

import pytest

from tests.branding.looks import LINK, NAME, RED, brand
from tests.pages import url
from vuk_league.league import mail


@pytest.fixture
def sent(run_jobs, mailoutbox):
    """The one mail, as a mail program reads it."""

    def sent():
        run_jobs()
        (message,) = mailoutbox
        return message_from_bytes(message.message().as_bytes(), policy=policy.default)

    return sent


@pytest.fixture
def write(club, season):
    return lambda: mail.mail_club(club, template="games_refused", context={"season": season})


def test_while_nothing_is_set_a_mail_is_plain_and_from_the_hosts_sender(write, sent, settings):
    settings.DEFAULT_FROM_EMAIL = "Kiadó <liga@example.hu>"
    write()
    message = sent()
    assert (message["From"], message.get_content_type()) == (
        "Kiadó <liga@example.hu>",
        "text/plain",
    )


@pytest.mark.parametrize("name", [NAME, 'Kupa, "az" <a@b.hu>', "Őszi Űrkupa; " * 4 + "Örökké"])
def test_her_name_is_the_sender_and_begins_the_subject(write, sent, settings, name):
    settings.DEFAULT_FROM_EMAIL = "VUK Liga <liga@example.hu>"
    brand(name_hu=name)
    write()
    message = sent()
    (sender,) = message["From"].addresses
    assert (sender.display_name, sender.addr_spec) == (name, "liga@example.hu")
    assert message["Subject"].strip().startswith(f"{name} 2026/27: ")


def test_an_account_mail_carries_its_own_logo_and_keeps_her_text_as_text(sent, client, teacher):
    logo = brand().logo
    client.post(url("account_reset_password"), {"email": teacher.email})
    message = sent()
    assert message["Subject"].strip().startswith(f"{NAME}: ")
    plain, html = (message.get_body([kind]).get_content() for kind in ("plain", "html"))
    assert plain.split()[-1] == LINK[1]
    assert NAME in plain
    assert RED in html
    assert "<b>Kupa" not in html
    (picture,) = (part for part in message.walk() if part.get_content_maintype() == "image")
    assert picture.get_content() == bytes(logo.content)
    assert f'src="cid:{picture["Content-ID"].strip("<>")}"' in html
    link = next(word for word in plain.split() if "/reset/key/" in word)
    assert f'href="{link}"' in html
