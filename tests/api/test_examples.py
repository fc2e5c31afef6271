"""The reference's examples are what the API really replies."""

import re
from datetime import datetime
from pathlib import Path
from urllib.parse import urlencode

from tests.api.calling import Caller
from tests.release.asking import differences
from vuk_league.api.examples.calls import CALLS, ERRORS, order_of_calls
from vuk_league.api.examples.records import NOW
from vuk_league.api.fields import ID_PATTERN
from vuk_league.league.access import SHELL
from vuk_league.league.models import Pupil
from vuk_league.league.privacy.consent import record_consent


class Drawn(dict):
    """Ids, codes, serials and aliases differ in every league: from the example's to this one's."""

    def learn(self, example, real, name=""):
        if isinstance(example, dict) and isinstance(real, dict):
            for key in example.keys() & real.keys():
                self.learn(example[key], real[key], key)
        elif isinstance(example, list) and isinstance(real, list):
            for one, other in zip(example, real, strict=False):
                self.learn(one, other, name)
        elif self._is_drawn(example, name) and self._is_drawn(real, name):
            self.setdefault(example, real)

    @staticmethod
    def _is_drawn(value, name):
        if isinstance(value, int):
            return name in ("code", "serial")
        return isinstance(value, str) and (name == "alias" or re.match(ID_PATTERN, value))

    def put_into(self, example):
        if isinstance(example, dict):
            return {key: self.put_into(value) for key, value in example.items()}
        if isinstance(example, list):
            return [self.put_into(value) for value in example]
        return self.get(example, example)


def make(call, caller, drawn):
    method, path = call.request.split()
    parameters = drawn.put_into(call.parameters)
    query = {name: value for name, value in parameters.items() if f"{{{name}}}" not in path}
    address = f"{path.format_map(parameters)}?{urlencode(query)}"
    return caller.send(
        method, address, drawn.put_into(call.body), headers={"Accept-Language": "en"}
    )


def test_every_example_is_the_real_reply_to_its_call(season, teacher, organiser, clock, run_jobs):
    callers = {"visitor": Caller(), "teacher": Caller(teacher), "organiser": Caller(organiser)}
    drawn = Drawn()
    clock.move_to(datetime.fromisoformat(NOW), tick=False)
    for call in (*CALLS, *ERRORS):
        response = make(call, callers[call.caller], drawn)
        assert response.status_code == call.status, (call.request, response.content)
        if call.reply is None:
            assert response.getvalue().startswith(b"%PDF")
        else:
            drawn.learn(call.reply, response.json())
            assert differences(drawn.put_into(call.reply), response.json(), call.request) == []
        # What happens outside the API: teachers record consent, and the worker prints.
        record_consent(actor=SHELL, pupils=list(Pupil.objects.filter(consented_at=None)))
        run_jobs()


def test_reference_has_an_example_of_every_body_reply_and_address(visitor):
    for path, operations in visitor.read("schema/")["paths"].items():
        for operation in operations.values():
            replies = [it for status, it in operation["responses"].items() if status < "300"]
            for part in (*replies, operation.get("requestBody", {})):
                if body := part.get("content", {}).get("application/json"):
                    assert body["example"], path
            for parameter in operation.get("parameters", ()):
                assert "example" in parameter or not parameter.get("required"), path


def test_manual_and_reference_give_the_same_order_of_calls(visitor):
    manual = (Path(__file__).parents[2] / "docs" / "api.md").read_text(encoding="utf-8")
    assert order_of_calls() in manual
    assert order_of_calls() in visitor.read("schema/")["info"]["description"]
