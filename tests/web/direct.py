"""The app's calls without a server or a browser, which is much quicker."""

import json

from crewsolve.support.deadline import Deadline
from crewsolve.web.disk import Disk
from crewsolve.web.folder import Folder
from crewsolve.web.routes import respond
from tests.web.served import sample


class Refused(Exception):
    pass


class App:
    def __init__(self, path):
        self.path = path
        self.restart()

    def restart(self):
        self.folder = Folder(Disk(self.path))

    def respond(self, route, body):
        return respond(route, body, self.folder, Deadline(60))

    def ask(self, route, **body):
        status, text = self.respond(route, json.dumps(body))
        if status != 200:
            raise Refused(json.loads(text)["error"])
        return json.loads(text)

    def add(self, name, text=None):
        """Put a file in the folder: this text, or else the sample of that name."""
        (self.path / name).write_text(text or sample(name), encoding="utf-8")
        return name

    def text(self, name):
        return (self.path / name).read_text("utf-8")

    def form(self, name):
        return self.ask("entry", name=name)["form"]

    def edit(self, name, **wanted):
        """Change these fields of the form. A hand is hand0, hand1 and so on."""
        form = self.form(name)
        form |= {f"hand{seat}": hand for seat, hand in enumerate(form["hands"])}
        changes = {key: {"was": form[key], "now": now} for key, now in wanted.items()}
        return self.ask("edit", name=name, changes=changes, insist=True)

    def logbook(self):
        while (log := self.ask("logbook"))["unread"]:
            pass
        return log
