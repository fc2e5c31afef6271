"""The club's address, and the adults who look after it."""

from django import forms
from django.conf import settings
from django.contrib import messages
from django.forms import model_to_dict
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from vuk_league.league import access
from vuk_league.league.clubs import childrens_links, founding, managers
from vuk_league.league.models import (
    Club,
    Invitation,
    User,
)
from vuk_league.web.clubs.lookups import club_url
from vuk_league.web.guards import SignedInRequest, club_page
from vuk_league.web.refusals import refusal_as_message, refusal_on


class ClubDetailsForm(forms.Form):
    recipient = forms.CharField(label=_("Addressee of the cards"))
    address = forms.CharField(label=_("Postal address"), widget=forms.Textarea(attrs={"rows": 3}))
    contact_email = forms.EmailField(
        label=_("The club's own e-mail address"),
        help_text=_("Mail goes here while nobody with an account looks after the club."),
        required=False,
    )
    language = forms.ChoiceField(
        label=_("Language of that mail, and of invitations"), choices=settings.LANGUAGES
    )


class InvitationForm(forms.Form):
    email = forms.EmailField(
        label=_("Their e-mail address"),
        help_text=_("Leave it empty to get only a link, which you pass on yourself."),
        required=False,
        max_length=254,
    )
    hand_over = forms.BooleanField(
        label=_("Hand the club over"),
        help_text=_("Those who look after it now lose their access at once."),
        required=False,
    )
    renews_links = forms.BooleanField(
        label=_("On handing over, replace the children's links too"),
        help_text=_(
            "Otherwise, any that they have copied still open. "
            "If you do, the QR codes on printed player cards stop working for good."
        ),
        required=False,
    )

    def __init__(self, data: QueryDict | None, *, club: Club, may_hand_over: bool) -> None:
        super().__init__(
            data, initial={"email": "" if club.managers.exists() else club.contact_email}
        )
        if not may_hand_over:
            del self.fields["hand_over"], self.fields["renews_links"]
        if not settings.MAIL_IS_SET_UP:
            self.fields["email"].help_text = _(
                "This site sends no mail yet, so pass the link on yourself."
            )

    def clean(self) -> None:
        if self.cleaned_data.get("renews_links") and not self.cleaned_data.get("hand_over"):
            self.add_error("renews_links", _("This goes only with handing the club over."))


@club_page
def show(request: SignedInRequest, club: Club) -> HttpResponse:
    is_inviting = "invite" in request.POST
    details = ClubDetailsForm(
        request.POST if request.method == "POST" and not is_inviting else None,
        initial=model_to_dict(club, list(ClubDetailsForm.base_fields)),
    )
    adults = list(club.managers.order_by("date_joined"))
    inviting = InvitationForm(
        request.POST if is_inviting else None,
        club=club,
        may_hand_over=bool(adults) and access.is_organiser(request.user),
    )
    if not settings.MAIL_IS_SET_UP:
        details.fields["contact_email"].help_text = _("This site sends no mail yet.")
    if details.is_valid():
        with refusal_on(details):
            founding.change_details(actor=request.user, club=club, **details.cleaned_data)
            messages.success(request, _("The club's details are saved."))
            return redirect(club_url(request, "details"))
    if inviting.is_valid():
        with refusal_on(inviting):
            asked = inviting.cleaned_data
            if asked.pop("hand_over", False):
                managers.hand_over_club(actor=request.user, club=club, **asked)
                _tell_of_links(request, are_renewed=asked["renews_links"])
            else:
                managers.invite(actor=request.user, club=club, email=asked["email"])
            messages.success(request, _("The invitation is ready. Its link is below."))
            return redirect(club_url(request, "details"))
    invitations = Invitation.objects.open().filter(club=club).order_by("-made_at")
    context = {
        "club": club,
        "details": details,
        "inviting": inviting,
        "managers": adults,
        "is_unused": founding.is_unused(club),
        "invitations": [(each, managers.invitation_url(each)) for each in invitations],
    }
    return render(request, "clubs/details.html", context)


@club_page
@require_POST
def delete(request: SignedInRequest, club: Club) -> HttpResponse:
    with refusal_as_message(request):
        founding.delete_club(actor=request.user, club=club)
        messages.success(request, _("The club is deleted."))
        return redirect("desk:clubs" if request.user.is_organiser else "club:home")
    return redirect(club_url(request, "details"))


@club_page
@require_POST
def revoke_invitation(request: SignedInRequest, club: Club, invitation: str) -> HttpResponse:
    found = get_object_or_404(Invitation, club=club, public_id=invitation)
    managers.revoke_invitation(actor=request.user, invitation=found)
    messages.success(request, _("The link no longer works."))
    return redirect(club_url(request, "details"))


@club_page
@require_POST
def remove_manager(request: SignedInRequest, club: Club, user: str) -> HttpResponse:
    manager = get_object_or_404(club.managers, public_id=user)
    renews_links = "renews_links" in request.POST
    with refusal_as_message(request):
        managers.remove_manager(
            actor=request.user, club=club, manager=manager, renews_links=renews_links
        )
        messages.success(request, _("%s no longer has access to the club.") % manager.name)
        if manager != request.user:
            _tell_of_links(request, are_renewed=renews_links)
    if access.clubs_of(request.user).contains(club):
        return redirect(club_url(request, "details"))
    return redirect("club:home")


@club_page
@require_POST
def renew_links(request: SignedInRequest, club: Club) -> HttpResponse:
    childrens_links.renew_links(actor=request.user, club=club)
    _tell_of_links(request, are_renewed=True)
    return redirect(club_url(request, "details"))


def _tell_of_links(request: SignedInRequest, *, are_renewed: bool) -> None:
    if are_renewed:
        messages.success(
            request, _("The children's old links no longer work. Give them the new ones.")
        )
    elif not founding.is_unused(request.club):
        messages.info(
            request,
            _("Children's links that they have copied still open. You can replace them below."),
        )


@never_cache
def join(request: HttpRequest, token: str) -> HttpResponse:
    invitation = managers.find_invitation(token)
    if invitation is None:
        if isinstance(request.user, User) and (own := managers.club_behind(token, request.user)):
            messages.info(request, _("You look after this club already."))
            return redirect("club:overview", own.public_id)
        return render(request, "clubs/dead_link.html", status=404)
    if request.method == "POST" and isinstance(request.user, User):
        with refusal_as_message(request):
            club = managers.accept_invitation(actor=request.user, token=token)
            messages.success(request, _("You look after this club now."))
            return redirect("club:overview", club.public_id)
    return render(request, "clubs/join.html", {"invitation": invitation})
