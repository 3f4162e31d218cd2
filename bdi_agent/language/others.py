"""What other actors are seen to do, and what they seem to be after."""

from bdi_agent.events.actors import ActorAnswer
from bdi_agent.language.lexicon import Lexicon
from bdi_agent.language.requests import goal_in_english, in_english

_MOST_ALTERNATIVES = 2
_NEGLIGIBLE = 0.1


def intent(actor: str, answer: ActorAnswer, lexicon: Lexicon) -> str:
    who = lexicon.name(actor) if actor in lexicon.model.objects else actor.capitalize()
    if not answer.candidates:
        reason = f": {in_english(answer.reason, lexicon)}" if answer.reason else ""
        return f"I don't know what {who} is trying to do{reason}."
    best, *others = answer.candidates
    sure = "is" if best.probability > 0.9 else "is probably" if best.probability > 0.5 else "may be"
    text = f"{who[0].upper()}{who[1:]} {sure} trying to {goal_in_english(best.goal, lexicon)}"
    for other in others[:_MOST_ALTERNATIVES]:
        if other.probability >= _NEGLIGIBLE:
            text += f", or else to {goal_in_english(other.goal, lexicon)}"
    if best.next and not best.done and "?" not in best.next[0]:
        text += f". The next step would be to {goal_in_english(best.next[0], lexicon)}"
    return f"{text}."
