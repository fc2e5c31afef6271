"""Everything that the engine says, in Hungarian and English, worded for a ten-year-old.

A Hungarian suffix depends on the word before it, so names stand where they need none.
"""

from vuk_league.engine.messages.advice import ADVICE
from vuk_league.engine.messages.errors import ERRORS
from vuk_league.engine.messages.remarks import DOUBTS_AND_NOTES, EVENTS, WORDS
from vuk_league.engine.messages.unreadable import UNREADABLE

__all__ = ["ADVICE", "EVENTS", "MESSAGES", "WORDS"]

MESSAGES = UNREADABLE | ERRORS | DOUBTS_AND_NOTES
