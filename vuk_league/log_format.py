"""Log lines without pupils' names or tokens."""

import logging
import re
import traceback
from typing import Any

# Errors that speak of the program or of a service. Any other may quote what somebody typed.
_SAFE_TO_QUOTE = {
    "AttributeError",
    "ConnectionError",
    "ConnectionRefusedError",
    "ImportError",
    "ModuleNotFoundError",
    "NameError",
    "OperationalError",
    "TemplateDoesNotExist",
    "TemplateSyntaxError",
    "TypeError",
}


class Discreet(logging.Formatter):
    """Gives a page's route in place of its address, and most errors without their text."""

    def formatMessage(self, record: logging.LogRecord) -> str:  # noqa: N802
        request = getattr(record, "request", None)
        if path := getattr(request, "path", None):
            match = getattr(request, "resolver_match", None)
            shown = path.encode("unicode_escape").decode()  # as Django writes it
            record.message = record.message.replace(shown, f"/{match.route}" if match else "?")
        elif record.name == "waitress":
            record.message = re.sub(r" /.*", " a page", record.message, flags=re.DOTALL)
        return super().formatMessage(record)

    def format(self, record: logging.LogRecord) -> str:
        record.exc_text = None  # another handler may have cached the full text
        return super().format(record)

    def formatException(self, ei: Any) -> str:  # noqa: N802
        parts: list[str] = []
        error = ei[1]
        while error and len(parts) < 5:
            name = type(error).__name__
            frames = "".join(traceback.format_tb(error.__traceback__))
            parts.append(f"{frames}{name}: {error}" if name in _SAFE_TO_QUOTE else frames + name)
            error = error.__cause__ or error.__context__
        return "\n\nwhich led to:\n".join(reversed(parts))


class WithoutSubsetterAdvice(logging.Filter):
    """WeasyPrint asks for an optional library once for each font of each PDF."""

    def filter(self, record: logging.LogRecord) -> bool:
        return not str(record.msg).startswith("Using fontTools instead of HarfBuzz-Subset")
