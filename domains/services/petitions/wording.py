"""A petition's thread in words."""

from domains.rules.realm.petitions import MessageKind, PetitionStage
from domains.services.petitions.views import Message, Petition

SENT = "Your petition is with the GMs."
HOLD_SENT = "Your petition for a hold is with the GMs."
REPLIED = "Your words are with the GMs."
WITHDRAWN = "The petition is withdrawn."
WHAT_FOR = "Anything that is on no form: send envoys, hire the dwarves, look for the lost mine."

_DEEDS = {
    MessageKind.QUESTION: " asks",
    MessageKind.ANSWER: " answers",
    MessageKind.WITHDRAWAL: " withdraws the petition",
}


def readers(for_a_domain: bool) -> str:
    return "The GMs and the domain’s rulers read it." if for_a_domain else "Only you and the GMs read it."


def stage(petition: Petition, for_a_gm: bool) -> str:
    return {
        PetitionStage.WITH_THE_GMS: "Waits for an answer",
        PetitionStage.ASKED_BACK: "Asked back" if for_a_gm else "Waits for your reply",
        PetitionStage.ON_ITS_WAY: f"Answer at the close of month {petition.arrives}",
        PetitionStage.ANSWERED: "Answered",
        PetitionStage.WITHDRAWN: "Withdrawn",
    }[petition.stage]


def deed(message: Message) -> str:
    """It follows the author's name."""
    return _DEEDS.get(message.kind, "")


def void(message: Message) -> str:
    """Why an answer no longer stands, if it does not."""
    return "Taken back" if message.taken_back else "Undone" if message.undone else ""
