from vuk_league.league.accounts import organisers
from vuk_league.league.models import League


def test_details_are_tidied_and_leave_the_other_settings(organiser):
    League.objects.create(retention_seasons=2)
    organisers.set_details(
        actor=organiser,
        organiser_name=" Minta  Kiadó ",
        return_address="1234 Mintaváros\r\n\r\n Erdõ utca 5. ",
        contact_email="",
        contact_phone="",
    )
    league = League.get()
    assert (league.organiser_name, league.retention_seasons) == ("Minta Kiadó", 2)
    assert league.return_address == "1234 Mintaváros\nErdő utca 5."
