"""The campaign's story as Markdown."""

from itertools import groupby

from pipkeeper.exchange.markdown import escaped
from pipkeeper.rules.prose import one_line
from pipkeeper.store.lines import story
from pipkeeper.store.snapshot import Snapshot


def journal_markdown(snapshot: Snapshot) -> str:
    paragraphs = [f"# {escaped(one_line(snapshot.campaign.name))}"]
    told = story(snapshot.journal(), snapshot.campaign)
    for session, lines in groupby(told, lambda line: line.session):
        paragraphs.append(f"## Session {session}")
        for line in lines:
            faces = ", ".join(" ".join(map(str, own.faces)) for own in line.dice if own.faces)
            thrown = f" *({faces}{'; typed in' * line.typed})*" if faces else ""
            paragraphs.append(escaped(line.text) + thrown)
            paragraphs += (f"> {escaped(one_line(quote))}" for quote in line.quotes)
    return "\n\n".join(paragraphs) + "\n"
