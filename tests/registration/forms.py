"""A preview's form, as a browser would send it."""

from html.parser import HTMLParser


class Fields(HTMLParser):
    def __init__(self, response):
        super().__init__()
        self.values = {}
        self.feed(response.text.partition("<main")[2])

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        is_unticked = attrs.get("type") in ("radio", "checkbox") and "checked" not in attrs
        if tag == "select":
            self.select = attrs["name"]
        elif tag == "option" and ("selected" in attrs or self.select not in self.values):
            self.values[self.select] = attrs["value"]
        elif tag == "input" and not is_unticked:
            self.values[attrs["name"]] = attrs.get("value", "on" if "checked" in attrs else "")


def confirming(preview, **changes):
    return Fields(preview).values | {"confirm": ""} | changes
