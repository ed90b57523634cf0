"""Plays random actions of the notebook and the story, writing a marker in all private text."""

from msgspec.structs import replace

from pipkeeper.rules import gm, narration, notebook
from pipkeeper.rules.action import Action, LineKind, PageMention
from pipkeeper.rules.notebook_page import PAGE_KINDS
from pipkeeper.rules.refusal import Refusal
from pipkeeper.story.entries import group_entries
from pipkeeper.story.reader import StoryReader
from support.random_play import random_action, random_value
from support.secret_marks import PARTLY_SECRET, SECRETS, note_with


def entries_of(file):
    """Return the entries of a campaign file's journal, oldest first."""
    return group_entries(file.journal.lines(), file.campaign)


def plan_take_back(file, entry):
    """Return the plan for taking back one journal entry."""
    return StoryReader(file).plan_take_back(entry)


def act(file, rule, *arguments):
    """Apply a rule to the campaign and commit it. Return the entry that its line belongs to."""
    return StoryReader(file).entry(file.commit(rule(file.campaign, *arguments)))


def take_back(file, entry):
    """Take an entry back as proposed, and return the entry that says so."""
    return act(file, plan_take_back(file, entry).action, {})


def random_correction(chance, file, entry):
    """Return a correction of an entry that drops one of its dice, or moves one of its figures."""
    plan = StoryReader(file).plan_correction(entry)
    if plan.record and chance.random() < 0.7:
        roller, *others = plan.record.rollers
        dice = (replace(roller.dice[0], faces=roller.dice[0].faces[1:]), *roller.dice[1:])
        record = replace(plan.record, rollers=(replace(roller, dice=dice), *others))
        return plan.correct(file.campaign, plan.suggested_values(record), record).action
    figures = chance.sample(list(plan.figures.items()), min(len(plan.figures), 1))
    values = {place: random_value(chance, figure.setting) for place, figure in figures}
    return plan.correct(file.campaign, values).action


def story_actions(chance, file, marker):
    """Return functions that each try a random action of the notebook or the story."""
    campaign, rules = file.campaign, file.rules
    ids = [page.id for page in campaign.notebook] or [1]
    page_id, public = chance.choice(ids), f"told{chance.randrange(1000)}"
    # Pages with odd ids may be revealed. The others have the marker in every part.
    may_be_revealed = page_id % 2
    words = public if may_be_revealed else marker

    def create():
        title = public if notebook.next_page_id(campaign) % 2 else marker
        return notebook.create(campaign, chance.choice(PAGE_KINDS), title, chance.random() < 0.5)

    def paste_note():
        ways = chance.sample(SECRETS + PARTLY_SECRET, 3)
        return notebook.write(campaign, page_id, "text", note_with(marker, ways, words))

    def reword():
        worded = [
            candidate
            for candidate in entries_of(file)
            if candidate.is_throw or candidate.kind == LineKind.NOTE
        ]
        entry = chance.choice(worded or entries_of(file))
        first, *rest = entry.wordings()
        if entry.kind == LineKind.NOTE:
            private = chance.random() < 0.5
            first = replace(first, quotes=(marker if private else public,), private=private)
        elif entry.is_throw:
            first = replace(first, stakes=f"for {public}", outcome=f"so {public}")
        return entry.reworded(campaign, [first, *rest])

    def correct():
        return random_correction(chance, file, chance.choice(entries_of(file)[-12:]))

    def take_one_back():
        return plan_take_back(file, chance.choice(entries_of(file)[-12:])).action(campaign, {})

    return [
        create,
        create,
        paste_note,
        lambda: notebook.write(campaign, page_id, chance.choice(["title", "text"]), words),
        lambda: notebook.write(campaign, page_id, "secret", f"{marker} {public}"),
        lambda: notebook.set_aspects(campaign, page_id, [marker]),
        lambda: notebook.set_figure(campaign, rules, page_id, "dice", chance.randint(1, 3)),
        lambda: notebook.pin(campaign, page_id, chance.random() < 0.7),
        lambda: notebook.move(campaign, page_id, chance.choice(ids)),
        lambda: notebook.delete(campaign, page_id),
        lambda: notebook.reveal(campaign, page_id, bool(may_be_revealed)),
        lambda: notebook.reveal(campaign, page_id, may_be_revealed and chance.random() < 0.7),
        lambda: narration.start_scene_from_page(campaign, page_id),
        lambda: narration.start_scene(campaign, public),
        lambda: narration.add_fact(campaign, public),
        lambda: narration.edit_summary(
            campaign, chance.randint(1, campaign.session), chance.choice(["title", "text"]), public
        ),
        lambda: gm.add_note(campaign, public),
        lambda: gm.add_note(campaign, f"{marker}\n{public}", private=True),
        *([reword, reword, take_one_back, take_one_back, correct] if file.journal.last() else []),
    ]


def play_random_step(chance, file, marker="secret", shared=0.1):
    """Commit one random action of the game or of the story, or undo one."""
    while True:
        try:
            if chance.random() < 0.05:
                file.undo()
            elif chance.random() < (0.2 if file.rules.roll_is_open(file.campaign) else 0.6):
                file.commit(chance.choice(story_actions(chance, file, marker))())
            else:
                after, line = random_action(chance, file.campaign, file.rules, shared)
                if line.kind == LineKind.ROLL and after.notebook:
                    page = chance.choice(after.notebook)
                    line = replace(line, against=(PageMention(page.id, page.display_title),))
                file.commit(Action(after, line))
        except Refusal:
            continue
        return
