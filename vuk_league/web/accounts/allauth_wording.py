"""Messages of django-allauth that our catalogue words differently, in the polite form.

Named here so that `makemessages` keeps them.
"""

from django.utils.translation import gettext_noop

gettext_noop("Email")
gettext_noop("Email address")
gettext_noop("Forgot your password?")
gettext_noop("New Password (again)")
gettext_noop("Remember Me")
gettext_noop("Use authenticator app or code")
gettext_noop("Use your password")
gettext_noop(
    "You cannot activate two-factor authentication until you have verified your email address."
)
