"""Two ways to tap through a game: with the test client, and in a browser."""

import json

from django.urls import reverse


class Phone:
    """Holds the game between taps, as the browser does."""

    def __init__(self, client):
        self.client, self.log, self.kept = client, "", ""

    def tap(self, **fields):
        sent = {"log": self.log, "kept": self.kept, **fields}
        response = self.client.post(reverse("play:tap"), sent, headers={"accept-language": "en"})
        self.screen, self.html = response.context, response.text
        pocket = json.loads(self.screen.get("pocket") or "{}")
        self.log, self.kept = pocket.get("log", ""), pocket.get("kept", "")
        return self.screen

    def resume(self, *lines, players="A, B"):
        self.log = "\n".join([f"Players: {players}", *lines])
        return self.tap()

    def menu(self, label):
        return next(it for it in self.screen["choices"].menus if it.tile.piece.label == label)

    def describe(self, **answers):
        """Sends the open form, with these answers changed."""
        form = self.screen["description"]
        fields = {it.name: it.value() for it in form if it.value() is not None}
        if mends := self.screen.get("mends"):
            fields["mends"] = mends
        elif form.known:
            fields["completes"] = form.known.name
        return self.tap(**dict(self.screen.get("waiting") or ()) | fields | answers, described=1)

    def answer(self, label):
        question = self.screen["question"]
        phrase = next(phrase for phrase, shown in question.answers if shown == label)
        return self.tap(**dict(self.screen["waiting"]), of=question.card.name, fact=phrase)

    @property
    def scores(self):
        return [(side.land, side.ap) for side in self.screen["scores"]]


class Thumb:
    """Taps on a phone's screen, and counts what it does."""

    def __init__(self, page):
        self.page, self.taps, self.typed = page, 0, 0
        page.set_viewport_size({"width": 390, "height": 760})

    def __call__(self, *labels):
        for label in labels:
            self._top().get_by_role("button", name=label).first.click()
            self.taps += 1
            self.page.wait_for_load_state()  # some taps open another page
            self.page.wait_for_selector(".tapped[aria-busy]", state="detached")
            assert self.page.evaluate("document.documentElement.scrollWidth") == 390

    def choose(self, **answers):
        for field, values in answers.items():
            for value in values if isinstance(values, list) else [values]:
                self._top().locator(f"[name='{field.rstrip('_')}'][value='{value}']").click()
                self.taps += 1

    def type(self, label, text):
        self._top().get_by_label(label).fill(text)
        self.typed += 1

    def describe(self, name, **answers):
        self("Not in the list")
        self.type("The card’s name", name)
        self.choose(**answers)
        self("That’s the card")

    def figures(self, of):
        return self.page.locator(f"#screen .board .{of} strong")

    def _top(self):
        sheet = self.page.locator("dialog[open]")
        return sheet.last if sheet.count() else self.page
