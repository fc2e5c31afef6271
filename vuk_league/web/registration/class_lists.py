"""Registering from a pasted or uploaded list, by way of a preview that is mended in place."""

from typing import Any

from django import forms
from django.contrib import messages
from django.db.models import QuerySet
from django.db.models.fields.json import KT
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from vuk_league.hungarian.text import clean
from vuk_league.league.models import Club, ListDraft, Player
from vuk_league.league.refusals import Refusal
from vuk_league.league.registration import drafts, previews, splitting, window
from vuk_league.league.registration.class_lists import MAX_FILE_BYTES, ClassList
from vuk_league.web.accounting import show_account
from vuk_league.web.clubs.lookups import club_url
from vuk_league.web.guards import SignedInRequest, club_page
from vuk_league.web.refusals import refusal_on
from vuk_league.web.registration.list_fields import list_in, mend
from vuk_league.web.registration.list_layout import groups_of


class SourceForm(forms.Form):
    text = forms.CharField(
        label=_("Paste or type the pupils"),
        required=False,
        strip=False,
        widget=forms.Textarea(
            {"rows": 9, "spellcheck": "false", "placeholder": "Minta Anna 5.a\nPélda Bence 5.a\n…"}
        ),
        help_text=_(
            "Names and classes: cells from a spreadsheet, typed lines or a whole e-mail. "
            "Team names are understood too."
        ),
    )
    file = forms.FileField(
        label=_("Or choose a file"),
        required=False,
        allow_empty_file=True,
        help_text=_(
            "Excel, ODS or CSV, up to 5 MB and 1,000 pupils. The file is not kept, and columns "
            "such as birth dates are dropped."
        ),
    )

    def class_list(self) -> ClassList:
        text, file = self.cleaned_data["text"], self.cleaned_data["file"]
        if not text.strip() and file is None:
            raise Refusal(str(_("Paste the pupils' names, or choose a file.")), field="text")
        class_list = ClassList()
        if text.strip():
            class_list.add(text, field="text")
        if file is not None:
            class_list.add(file.read(MAX_FILE_BYTES + 1), field="file")
        return class_list


class RegistrationPage:
    """What the ways of registering share: the way to the preview and out of it."""

    def __init__(self, request: SignedInRequest, club: Club) -> None:
        self.request, self.club, self.season = request, club, request.season
        self.draft: ListDraft | None = None

    def about(self, class_list: ClassList) -> dict[str, Any]:
        """The arguments of every use case on a class list."""
        user, club = self.request.user, self.club
        return {"actor": user, "club": club, "season": self.season, "class_list": class_list}

    def render(self, template: str, **context: object) -> HttpResponse:
        offered = window.seasons_on_offer(self.request.user)
        context |= {"club": self.club, "season": self.season, "offered": offered}
        if self.season:
            context["closed"] = window.obstacle(self.request.user, self.season)
        return render(self.request, f"registration/{template}.html", context)

    def drafts(self) -> QuerySet[ListDraft]:
        return drafts.drafts_of(actor=self.request.user, club=self.club)

    def open_draft(self, public_id: str) -> ClassList | None:
        self.draft = self.drafts().filter(public_id=clean(public_id)).first()
        if self.draft is None:
            return None
        self.season = self.request.season = self.draft.season
        return drafts.unpack(self.draft)

    def save(self, class_list: ClassList) -> ListDraft:
        previews.suggest_places(**self.about(class_list))
        public_id = self.draft.public_id if self.draft else ""
        self.draft = drafts.save_draft(**self.about(class_list), public_id=public_id)
        return self.draft

    def to_preview(self, class_list: ClassList) -> HttpResponse:
        """At an address of its own, which a reload, Back and a sign-in all return to."""
        return redirect(self._address_of(self.save(class_list)))

    def preview(self, class_list: ClassList, **context: object) -> HttpResponse:
        assert self.draft
        preview = previews.preview_list(**self.about(class_list))
        return self.render(
            "preview",
            draft=self.draft,
            here=self._address_of(self.draft),
            preview=preview,
            groups=groups_of(preview),
            account=show_account(class_list.account),
            lacks_classes=any(not row.line.class_label for row in preview.entering),
            has_inherited=any("class_label" in row.line.guesses for row in preview.entering),
            **context,
        )

    def _address_of(self, draft: ListDraft) -> str:
        query = {"season": self.season.slug, "draft": draft.public_id}
        return reverse("club:register", args=[self.club.public_id], query=query)

    def done(self, players: list[Player]) -> HttpResponse:
        if self.draft:
            self.draft.delete()
        if players:
            message = ngettext(
                "%(count)s pupil is registered. The organiser's approval comes next.",
                "%(count)s pupils are registered. The organiser's approval comes next.",
                len(players),
            )
            messages.success(self.request, message % {"count": len(players)})
        else:
            messages.info(self.request, _("Nobody on this list was left to register."))
        if self.request.user.is_organiser:
            return redirect("desk:approvals", self.season.slug)
        return redirect(club_url(self.request, "overview"))


@club_page
def register(request: SignedInRequest, club: Club) -> HttpResponse:
    page, data = RegistrationPage(request, club), request.POST
    if page.season and "discard" in data:
        page.drafts().filter(public_id=clean(data.get("discard", ""))).delete()
        messages.success(request, _("The unsent list is deleted."))
        return redirect(club_url(request, "register"))
    if page.season and ("draft" in data or "name-0" in data):
        return _mend_or_confirm(page)
    if request.method != "POST" and "draft" in request.GET:
        return _resume(page)
    form = SourceForm(data, request.FILES) if request.method == "POST" else SourceForm()
    if page.season and form.is_valid():
        with refusal_on(form):
            return page.to_preview(form.class_list())
    unsent = page.drafts().select_related("season").defer("content")
    unsent = unsent.annotate(first_name=KT("content__lines__0__name"))
    return page.render("register", form=form, unsent=unsent)


def _resume(page: RegistrationPage) -> HttpResponse:
    class_list = page.open_draft(page.request.GET.get("draft", ""))
    if class_list is None:
        messages.info(page.request, _("That list has been sent, or is no longer kept."))
        return redirect(club_url(page.request, "register"))
    class_list.read_again()
    return page.preview(class_list)


def _mend_or_confirm(page: RegistrationPage) -> HttpResponse:
    request, data = page.request, page.request.POST
    class_list = page.open_draft(data.get("draft", "")) or list_in(data)
    answers = class_list.account.answers
    mend(class_list, data)
    is_unseen = answers != class_list.account.answers or any(
        f"name-{line.number}" not in data for line in class_list.lines
    )
    more, common_class = data.get("more", ""), data.get("common_class", "").strip()
    try:
        class_list.read_again()
        if more.strip():
            class_list.add(more, field="more")
        class_list.fill_classes(common_class)
        if "split" in data:
            splitting.undo_split(class_list)
        elif "confirm" in data:
            regrouped = previews.suggest_places(**page.about(class_list))
            if not (regrouped or more.strip() or common_class or is_unseen):
                return page.done(previews.register_list(**page.about(class_list)))
            messages.warning(
                request, _("Not sent yet: the list has changed. Look it over, and send it again.")
            )
    except Refusal as refusal:
        if refusal.field == "more" or "HX-Request" in request.headers:
            page.save(class_list)
            return page.preview(class_list, refusal=refusal, more=more)
        if refusal.message != window.obstacle(request.user, page.season):  # the page says that
            messages.error(request, refusal.message)
    if "HX-Request" not in request.headers:
        return page.to_preview(class_list)
    page.save(class_list)
    return page.preview(class_list)
