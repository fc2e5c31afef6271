"""The organiser writes the news."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import F
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from vuk_league.league.models import Post
from vuk_league.league.models.fields import new_public_id
from vuk_league.league.news import posts
from vuk_league.web.guards import SignedInRequest, organiser_page
from vuk_league.web.news.forms import PostForm

POSTS_A_PAGE = 30


@organiser_page
def post_list(request: SignedInRequest) -> HttpResponse:
    drafts_first = Post.objects.order_by(F("published_at").desc(nulls_first=True), "-pk")
    context = {
        "page": Paginator(drafts_first, POSTS_A_PAGE).get_page(request.GET.get("page")),
        "to_mend": list(posts.to_mend()),
    }
    return render(request, "news/desk/posts.html", context)


@organiser_page
def new(request: SignedInRequest) -> HttpResponse:
    context = {"form": PostForm(None), "public_id": new_public_id()}
    return render(request, "news/desk/post.html", context)


@organiser_page
def edit(request: SignedInRequest, post: str) -> HttpResponse:
    """A new post's form is sent here too."""
    preview = None
    if request.method == "POST":
        stored, form = Post.objects.filter(public_id=post).first(), PostForm(request.POST)
    else:
        stored = preview = get_object_or_404(Post, public_id=post)
        typed = {"title": stored.title, "text": stored.text, "version": posts.version_of(stored)}
        form = PostForm(None, initial=typed)
    if form.is_valid():
        with form.saving():
            preview = posts.checked_post(form.cleaned_data["title"], form.cleaned_data["text"])
            if "preview" not in request.POST:
                publish = "publish" in request.POST
                posts.save_post(
                    actor=request.user, public_id=post, publish=publish, **form.cleaned_data
                )
                done = _("The post is on the site.") if publish else _("The draft is saved.")
                messages.success(request, done)
                return redirect("desk:posts")
    context = {"form": form, "public_id": post, "post": stored, "preview": preview}
    return render(request, "news/desk/post.html", context)


@organiser_page
@require_POST
def withdraw(request: SignedInRequest, post: str) -> HttpResponse:
    posts.withdraw_post(actor=request.user, public_id=post)
    messages.success(request, _("The post is off the site, and kept as a draft."))
    return redirect("desk:posts")


@organiser_page
@require_POST
def delete(request: SignedInRequest, post: str) -> HttpResponse:
    posts.delete_post(actor=request.user, public_id=post)
    messages.success(request, _("The post is deleted."))
    return redirect("desk:posts")
