"""Registering from a pasted or uploaded list, by way of a preview that is mended in place."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from vuk_league.league.models import Club, Player
from vuk_league.league.refusals import Refusal
from vuk_league.league.registration import previews, splitting, window
from vuk_league.league.registration.class_lists import MAX_FILE_BYTES, ClassList, read_pupils
from vuk_league.web.clubs.lookups import club_url
from vuk_league.web.guards import SignedInRequest, club_page
from vuk_league.web.refusals import refusal_on
from vuk_league.web.registration.list_fields import posted_list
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

    def read_into(self, class_list: ClassList) -> None:
        text, file = self.cleaned_data["text"], self.cleaned_data["file"]
        if not text.strip() and file is None:
            raise Refusal(str(_("Paste the pupils' names, or choose a file.")), field="text")
        if text.strip():
            class_list.add(read_pupils(text, field="text"))
        if file is not None:
            class_list.add(read_pupils(file.read(MAX_FILE_BYTES + 1), field="file"))


class RegistrationPage:
    """What the ways of registering share: the way to the preview and out of it."""

    def __init__(self, request: SignedInRequest, club: Club) -> None:
        self.request, self.club, self.season = request, club, request.season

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

    def preview(self, class_list: ClassList, **context: object) -> HttpResponse:
        previews.suggest_places(**self.about(class_list))
        preview = previews.preview_list(**self.about(class_list))
        return self.render(
            "preview",
            preview=preview,
            groups=groups_of(preview),
            skipped="\n".join(class_list.skipped),
            lacks_classes=any(not row.line.class_label for row in preview.entering),
            **context,
        )

    def done(self, players: list[Player]) -> HttpResponse:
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
    page = RegistrationPage(request, club)
    if request.method != "POST" or not page.season:
        return page.render("register", form=SourceForm())
    if "name-0" in request.POST:
        return _mend_or_confirm(page)
    form, class_list = SourceForm(request.POST, request.FILES), ClassList()
    if form.is_valid():
        with refusal_on(form):
            form.read_into(class_list)
            return page.preview(class_list)
    return page.render("register", form=form)


def _mend_or_confirm(page: RegistrationPage) -> HttpResponse:
    data = page.request.POST
    class_list = posted_list(data)
    more, common_class = data.get("more", ""), data.get("common_class", "").strip()
    try:
        if more.strip():
            class_list.add(read_pupils(more, field="more"))
        class_list.fill_classes(common_class)
        if "split" in data:
            splitting.undo_split(class_list)
        elif "confirm" in data:
            regrouped = previews.suggest_places(**page.about(class_list))
            if regrouped or more.strip() or common_class:
                return page.preview(class_list, has_changed=True)
            return page.done(previews.register_list(**page.about(class_list)))
    except Refusal as refusal:
        return page.preview(class_list, refusal=refusal, more=more, common_class=common_class)
    return page.preview(class_list)
