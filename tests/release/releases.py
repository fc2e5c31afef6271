"""The folders that releases have left here."""

import json
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path


@dataclass(frozen=True)
class Release:
    folder: Path

    def __str__(self):
        return self.folder.name

    def read(self, name):
        return json.loads((self.folder / f"{name}.json").read_text(encoding="utf-8"))

    @property
    def moment(self):
        return datetime.fromisoformat(self.read("league")["moment"])


RELEASES = [Release(it.parent) for it in sorted(Path(__file__).parent.glob("*/league.json"))]
