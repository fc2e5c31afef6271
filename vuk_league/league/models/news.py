"""What the organiser tells everybody, and what she writes to the clubs."""

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from vuk_league.hungarian.counties import COUNTIES
from vuk_league.league.models.clubs import Club
from vuk_league.league.models.fields import Addressable, actor_field, new_token
from vuk_league.league.models.pupils import Pupil
from vuk_league.league.models.seasons import Season


class Post(Addressable):
    """A piece of news, in the Markdown of `league.markup`."""

    title = models.CharField(max_length=150)
    text = models.TextField()
    published_at = models.DateTimeField(null=True)
    """Empty for a draft."""
    changed_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.public_id


class Naming(models.Model):
    """A post went out with this pupil's name in it, while consent was on record."""

    post = models.ForeignKey(Post, models.CASCADE, related_name="namings")
    pupil = models.ForeignKey(Pupil, models.CASCADE, related_name="namings")

    def __str__(self) -> str:
        return f"{self.pupil} in {self.post}"


class Letter(Addressable):
    """Plain text for some clubs. It shows on their pages, and is mailed if the site sends mail."""

    class Group(models.TextChoices):
        ALL = "all", _("All clubs")
        ENTERED = "entered", _("Clubs that have registered for the season")
        LATE = "late", _("Clubs with late booklets")
        OUT = "out", _("Clubs with booklets still out, late or not")
        NO_GAMES = "no_games", _("Clubs with no games yet")
        NOT_BACK = "not_back", _("Last season's clubs that have not come back")

    subject = models.CharField(max_length=150, blank=True)
    text = models.TextField(blank=True)
    is_reminder = models.BooleanField(default=False)
    """Of booklets that are out. The site words it for each reader, and nobody can opt out."""
    group = models.CharField(max_length=10, choices=Group)
    county = models.CharField(max_length=30, choices=COUNTIES, blank=True)
    clubs_only = models.BooleanField(default=False)
    """Leaves out those who enter alone."""
    season = models.ForeignKey(Season, models.SET_NULL, null=True, related_name="letters")
    namesakes = models.CharField(max_length=16, blank=True, editable=False)
    """Stands for the pupils' names in it that, as its writer has said, mean somebody else."""
    tried_as = models.CharField(max_length=16, blank=True, editable=False)
    """The wording that its last trial had."""
    changed_at = models.DateTimeField(default=timezone.now)
    sent_at = models.DateTimeField(null=True)
    sent_by = actor_field()
    is_mailed = models.BooleanField(default=False)
    """Whether mail was set up when it was sent."""
    withdrawn_at = models.DateTimeField(null=True)
    clubs = models.ManyToManyField(Club, related_name="letters")
    """Those that the group held when it was sent."""

    def __str__(self) -> str:
        return self.public_id


class Mailbox(models.Model):
    """An address that letters go to. Its owner need not have an account."""

    email = models.EmailField(unique=True)
    """In lower case."""
    user = models.ForeignKey("league.User", models.CASCADE, null=True, related_name="mailboxes")
    """So that opting out holds at their next address too."""
    token = models.CharField(max_length=20, unique=True, default=new_token, editable=False)
    """Lets its holder opt out and back in, and nothing else."""
    opted_out_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return str(self.pk)


class Delivery(models.Model):
    """One letter's mail to one address."""

    class State(models.TextChoices):
        WAITING = "waiting", pgettext_lazy("mail", "waiting")
        SENDING = "sending", pgettext_lazy("mail", "being sent")
        TAKEN = "taken", pgettext_lazy("mail", "taken by the mail server")
        FAILED = "failed", pgettext_lazy("mail", "failed")
        OPTED_OUT = "opted_out", pgettext_lazy("mail", "opted out")
        DROPPED = "dropped", pgettext_lazy("mail", "called off")

    letter = models.ForeignKey(Letter, models.CASCADE, related_name="deliveries")
    mailbox = models.ForeignKey(Mailbox, models.CASCADE, related_name="deliveries")
    clubs = models.ManyToManyField(Club, related_name="+")
    language = models.CharField(max_length=2, choices=settings.LANGUAGES)
    state = models.CharField(max_length=10, choices=State, default=State.WAITING)
    tried_at = models.DateTimeField(null=True)
    error = models.TextField(blank=True)
    """Why the last try did not get it through."""

    class Meta:
        constraints = [models.UniqueConstraint("letter", "mailbox", name="one_mail_an_address")]

    def __str__(self) -> str:
        return f"{self.letter} to {self.mailbox_id}"
