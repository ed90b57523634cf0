"""Records a throw of plain dice, which belong to no character and change only the journal (G7)."""

from pipkeeper.i18n import _, ngettext
from pipkeeper.i18n.lists import join_list
from pipkeeper.rules.action import Action, LineContent, LineKind
from pipkeeper.rules.campaign import AnyCampaign
from pipkeeper.rules.dice import Faces, Handful
from pipkeeper.rules.refusal import require

PLAIN_DICE = range(1, 10)


def throw(campaign: AnyCampaign, faces: Faces) -> Action[AnyCampaign]:
    """Record the GM's throw of plain dice in the journal."""
    require(
        len(faces.values) in PLAIN_DICE,
        _("Throw 1 to {most} plain dice.").format(most=PLAIN_DICE[-1]),
    )
    (thrown,) = faces.deal([len(faces.values)])
    # Translators: {faces} is, for example, "2 and 5, making 7".
    text = ngettext(
        "The GM throws {count} plain die: {faces}.",
        "The GM throws {count} plain dice: {faces}.",
        len(thrown),
    ).format(count=len(thrown), faces=describe_faces(thrown))
    return Action(
        campaign, LineContent(LineKind.DICE, text, (), (Handful("plain", thrown),), faces.typed)
    )


def describe_faces(faces: tuple[int, ...]) -> str:
    """Describe the faces and, if there are several, their sum: "2 and 5, making 7"."""
    text = join_list(map(str, faces))
    return _("{faces}, making {sum}").format(faces=text, sum=sum(faces)) if len(faces) > 1 else text
