import pytest

from vuk_league import scan_storage, service_urls


@pytest.mark.parametrize("password", ["a/b", "a#b", "a?b=c", "a@b/c", "jelszó", "a+b c", "[a]:1"])
def test_password_may_be_written_as_it_is(password, tmp_path):
    mail = service_urls.mail(f"smtp+tls://liga@example.hu:{password}@smtp.example.hu:587")
    assert (mail["EMAIL_HOST_USER"], mail["EMAIL_HOST_PASSWORD"]) == ("liga@example.hu", password)
    assert (mail["EMAIL_HOST"], mail["EMAIL_PORT"]) == ("smtp.example.hu", 587)
    database = service_urls.database(
        f"postgres://vuk:{password}@db.example.hu/liga?sslmode=require"
    )
    assert (database["PASSWORD"], database["NAME"]) == (password, "liga")
    bucket = scan_storage.config(f"https://KEY:{password}@s3.example.com/scans", tmp_path)
    assert bucket["OPTIONS"]["secret_key"] == password


def test_escapes_and_options_keep_their_meaning():
    mail = service_urls.mail("smtp+ssl://liga%40example.hu:a%2Fb@smtp.example.hu")
    assert (mail["EMAIL_HOST_USER"], mail["EMAIL_HOST_PASSWORD"]) == ("liga@example.hu", "a/b")
    database = service_urls.database("postgres://db.example.hu/liga?user=vuk@server")
    assert (database["HOST"], database["OPTIONS"]) == ("db.example.hu", {"user": "vuk@server"})


@pytest.mark.parametrize("url", ["smtp://me:titok", "smtp://me:titok@host:x", "titok://host"])
def test_unreadable_address_is_named_but_not_repeated(url):
    with pytest.raises(SystemExit, match="EMAIL_URL must look like") as stop:
        service_urls.mail(url)
    assert "titok" not in str(stop.value)


@pytest.mark.parametrize(
    ("given", "meant"),
    [
        ("https://Vadak-Urának.hu/", "https://xn--vadak-urnak-r7a.hu"),
        ("https://liga.example.hu:443", "https://liga.example.hu"),
        ("http://[::1]:8000", "http://[::1]:8000"),
    ],
)
def test_site_has_the_address_that_browsers_send(given, meant):
    assert service_urls.site(given).geturl() == meant
