import pytest

from vuk_league.league import markup


@pytest.mark.parametrize(
    ("source", "html"),
    [
        ("**Döntő** *ma*", "<p><strong>Döntő</strong> <em>ma</em></p>"),
        ("egy\nkettő", "<p>egy<br>kettő</p>"),
        ("- egy\n- kettő", "<ul><li>egy</li><li>kettő</li></ul>"),
        ("1. egy\n2. kettő", "<ol><li>egy</li><li>kettő</li></ol>"),
        ("[Súgó](/help/)", '<p><a href="/help/">Súgó</a></p>'),
        (
            "https://example.hu/a.",
            '<p><a href="https://example.hu/a">https://example.hu/a</a>.</p>',
        ),
        ("liga@example.hu", '<p><a href="mailto:liga@example.hu">liga@example.hu</a></p>'),
    ],
)
def test_subset_is_rendered(source, html):
    assert markup.render(source).replace("\n", "") == html


@pytest.mark.parametrize("line", ["2026. október 5.", "2026. 10. 05.", "5. osztály", "10. hely"])
def test_date_or_grade_at_the_start_of_a_line_is_no_list(line):
    assert markup.render(line) == f"<p>{line}</p>\n"


def test_html_stays_text():
    assert markup.render("<b>Sasok</b> &amp;") == "<p>&lt;b&gt;Sasok&lt;/b&gt; &amp;amp;</p>\n"


@pytest.mark.parametrize(
    "address", ["javascript:alert(1)", "JaVa&#115;cript:x", "data:text/html,x", "file:///x", "//x"]
)
def test_link_of_another_scheme_stays_text(address):
    assert "<a" not in markup.render(f"[itt]({address}) <{address}> ![kép]({address})")


def test_picture_becomes_a_link_to_it():
    assert (
        markup.render("![Plakát](https://example.hu/p.png)")
        == '<p><a href="https://example.hu/p.png">Plakát</a></p>\n'
    )
    assert (
        markup.render("[![Plakát](https://example.hu/p.png)](/news/)")
        == '<p><a href="/news/">Plakát</a></p>\n'
    )


def test_headings_fit_under_the_pages_own_without_a_gap():
    html = markup.render("# Egy\n#### Kettő", top_heading=3)

    assert html == "<h3>Egy</h3>\n<h4>Kettő</h4>\n"


def test_links_into_the_site_are_whole_for_a_reader_elsewhere():
    html = markup.render("[Súgó](/help/)", site="https://liga.example.hu")

    assert 'href="https://liga.example.hu/help/"' in html


def test_plain_text_is_what_a_reader_sees():
    assert markup.plain("# Cím\n\nMinta **An**na\n[itt](/a/)\n\n- egy") == "Cím Minta Anna itt egy"
