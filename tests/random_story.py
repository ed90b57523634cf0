"""Random play with a notebook and a story. Whatever is private is written with a marker."""

from msgspec.structs import replace

from pipkeeper.rules import gm, notebook, story
from pipkeeper.rules.action import Action, Kind, Mention
from pipkeeper.rules.page import PAGE_KINDS
from pipkeeper.rules.refusal import Refusal
from pipkeeper.store.passages import passages
from pipkeeper.store.taking_back import TakingBack
from random_play import random_action


def told(file):
    return passages(file.journal.lines(), file.campaign)


def taking_back(file, passage):
    return TakingBack(file.rules, file.campaign, passage, file.journal.done_since(passage.id))


def story_actions(chance, file, marker):
    campaign, rules = file.campaign, file.rules
    ids = [page.id for page in campaign.notebook] or [1]
    number, public = chance.choice(ids), f"told{chance.randrange(1000)}"
    # Pages with odd ids may be revealed. The others have the marker in every part.
    may_be_revealed = number % 2
    words = public if may_be_revealed else marker

    def create():
        title = public if notebook.next_id(campaign) % 2 else marker
        return notebook.create(campaign, chance.choice(PAGE_KINDS), title, chance.random() < 0.5)

    def reword():
        worded = [own for own in told(file) if own.is_throw or own.kind == Kind.NOTE]
        passage = chance.choice(worded or told(file))
        first, *rest = passage.wordings()
        if passage.kind == Kind.NOTE:
            private = chance.random() < 0.5
            first = replace(first, quotes=(marker if private else public,), private=private)
        elif passage.is_throw:
            first = replace(first, stakes=f"for {public}", outcome=f"so {public}")
        return passage.reworded(campaign, [first, *rest])

    def take_back():
        return taking_back(file, chance.choice(told(file)[-12:])).action(campaign, {})

    return [
        create,
        create,
        lambda: notebook.write(campaign, number, chance.choice(["title", "text"]), words),
        lambda: notebook.write(campaign, number, "secret", f"{marker} {public}"),
        lambda: notebook.set_aspects(campaign, number, [marker]),
        lambda: notebook.set_figure(campaign, rules, number, "dice", chance.randint(1, 3)),
        lambda: notebook.pin(campaign, number, chance.random() < 0.7),
        lambda: notebook.move(campaign, number, chance.choice(ids)),
        lambda: notebook.delete(campaign, number),
        lambda: notebook.reveal(campaign, number, bool(may_be_revealed)),
        lambda: notebook.reveal(campaign, number, may_be_revealed and chance.random() < 0.7),
        lambda: story.start_page(campaign, number),
        lambda: story.start_scene(campaign, public),
        lambda: story.add_fact(campaign, public),
        lambda: story.summarise(
            campaign, chance.randint(1, campaign.session), chance.choice(["title", "text"]), public
        ),
        lambda: gm.note(campaign, public),
        lambda: gm.note(campaign, f"{marker}\n{public}", private=True),
        *([reword, reword, take_back, take_back] if file.journal.last() else []),
    ]


def play_one(chance, file, marker="secret", shared=0.1):
    """Commits one action, of the game or of the story, or undoes one."""
    while True:
        try:
            if chance.random() < 0.05:
                file.undo()
            elif chance.random() < (0.2 if file.rules.roll_is_open(file.campaign) else 0.6):
                file.commit(chance.choice(story_actions(chance, file, marker))())
            else:
                after, entry = random_action(chance, file.campaign, file.rules, shared)
                if entry.kind == Kind.ROLL and after.notebook:
                    page = chance.choice(after.notebook)
                    entry = replace(entry, against=(Mention(page.id, page.called),))
                file.commit(Action(after, entry))
        except Refusal:
            continue
        return
