"""The news as everybody reads it, and a club's letters."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.feedgenerator import Atom1Feed
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from vuk_league.league import links, markup
from vuk_league.league.models import Club, League
from vuk_league.league.news import letters, posts
from vuk_league.web.guards import SignedInRequest, club_page

TEXTS_A_PAGE = 10
POSTS_IN_THE_FEED = 30


@require_safe
def post_list(request: HttpRequest) -> HttpResponse:
    page = Paginator(posts.published(), TEXTS_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "news/posts.html", {"page": page, "posts": posts.as_shown(page)})


@require_safe
def post_page(request: HttpRequest, post: str) -> HttpResponse:
    (found,) = posts.as_shown([get_object_or_404(posts.published(), public_id=post)])
    return render(request, "news/post.html", {"post": found})


@require_safe
def feed(request: HttpRequest) -> HttpResponse:
    league = League.get()
    atom = Atom1Feed(
        title=f"{_('News')} · {league.name}",
        link=links.absolute(reverse("news:posts")),
        description=None,
        language=get_language(),
        author_name=league.organiser_name or league.name,
        feed_url=links.absolute(reverse("news:feed")),
    )
    for post in posts.as_shown(posts.published()[:POSTS_IN_THE_FEED]):
        address = links.absolute(reverse("news:post", args=[post.public_id]))
        atom.add_item(
            title=post.title,
            link=address,
            unique_id=address,
            description=markup.render(post.text, site=links.absolute("")),
            pubdate=post.published_at,
            updateddate=post.changed_at,
        )
    headers = {"X-Robots-Tag": "noindex", "Access-Control-Allow-Origin": "*"}
    return HttpResponse(atom.writeString("utf-8"), atom.content_type, headers=headers)


@club_page
def club_letters(request: SignedInRequest, club: Club) -> HttpResponse:
    page = Paginator(letters.of_clubs(club), TEXTS_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "news/club_letters.html", {"club": club, "page": page})
