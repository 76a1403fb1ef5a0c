"""What a store already knows of the files in an inbox."""

from collections.abc import Iterable

from fnsum.errors import Status
from fnsum.nightly.inbox import Filing, Inbox
from fnsum.nightly.recipes import Recipe
from fnsum.store import Entry, current_entries
from fnsum.store.schema import Reason

PASSING = (Status.TIMEOUT, Status.ERROR)


def content_of(entry: Entry) -> str:
    """A filing is known by its bytes, or by its path where they could not be read."""
    return entry.sha256 or entry.path


class History:
    def __init__(self, stored: Iterable[Entry], recipe: Recipe) -> None:
        self.recipe = recipe
        self.by_path = current_entries(stored)
        in_order = sorted(self.by_path.values(), key=lambda entry: (entry.file.path, entry.row))
        self._by_content = {content_of(entry): entry for entry in in_order}

    def attempts_at(self, filing: Filing) -> int:
        entry = self.by_path.get(filing.path)
        is_same = entry and entry.stamp == filing.stamp and self.recipe.holds_for(entry.recipe)
        return entry.attempts if entry and is_same else 0

    def is_due(self, filing: Filing, most_attempts: int) -> bool:
        attempts = self.attempts_at(filing)
        if not attempts:
            return True
        return self.by_path[filing.path].status in PASSING and attempts < most_attempts

    def before(self, filing: Filing, result: Entry) -> Entry | None:
        """The current record of the same content: at this path, or else at another."""
        own = self.by_path.get(filing.path)
        if own and content_of(own) == content_of(result):
            return own
        return self._by_content.get(content_of(result))

    def change(self, filing: Filing, result: Entry) -> Reason:
        before = self.before(filing, result)
        if before is None:
            return Reason.NEW
        if (before.recipe, before.status) == (result.recipe, result.status):
            return Reason.FAILED_AGAIN if before.status in PASSING else Reason.KNOWN
        if Status.OK not in (before.status, result.status):
            return Reason.FAILED_AGAIN
        return Reason.NEW if before.recipe == result.recipe else Reason.REDONE

    def moves(self, inbox: Inbox, listed: list[Filing], stored: dict[str, str]) -> dict[Entry, str]:
        """The records whose file has gone and whose bytes are in the inbox under another path.

        `stored` gives the content of each path that this run stores.
        """
        known = {path: content_of(entry) for path, entry in self.by_path.items()} | stored
        present = {filing.path for filing in listed}
        homes = {known[path]: path for path in sorted(present, reverse=True) if path in known}
        return {
            entry: homes[entry.sha256]
            for path, entry in self.by_path.items()
            if path not in present and entry.sha256 in homes and not inbox.has_outside(path)
        }
