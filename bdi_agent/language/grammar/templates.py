"""The grammar of whole sentences, as a table of templates.

In a template, `a|b` is a choice, `_` joins words, `?` makes an item optional, and `<role>` stands
for a phrase. A comma may come between any two items.
"""

from enum import Enum, auto

from bdi_agent.language.lexicon.words import Words


class Kind(Enum):
    FACTS = auto()
    INTRODUCTION = auto()
    POSSIBILITY = auto()
    RULE = auto()
    PRIMITIVE = auto()
    NEEDS = auto()
    EFFECTS = auto()
    PLAN = auto()
    SIGHTING = auto()
    REQUEST = auto()
    KEEP = auto()
    FORBID = auto()
    ALLOW = auto()
    WHETHER = auto()
    WHICH = auto()
    WHERE = auto()
    AMOUNT = auto()
    ABOUT = auto()
    HOW = auto()
    WHAT_IT_NEEDS = auto()
    WHAT_IT_DOES = auto()
    WHY_SO = auto()
    WHY_ACT = auto()
    INTENT = auto()
    NEVER_MIND = auto()
    STOP = auto()
    DOING = auto()
    DEEDS = auto()
    WHY = auto()
    ABILITIES = auto()
    KNOWLEDGE = auto()
    BELIEFS = auto()
    GREETING = auto()
    THANKS = auto()
    YES = auto()
    NO = auto()


_YOU = "you|i|we|the_robot|one"
_IF = "if|when|whenever"
_PLAN = "a|one|another|the|your plan|way|method"
_POLITE = "can_you|could_you|would_you|will_you|i_want_you_to|i_need_you_to|i_would_like_you_to"
_ASKING = "can_you_tell_me|could_you_tell_me|tell_me|do_you_know"
_HEADS = ("<doing>", f"{_YOU} can|have|has? <do>", f"{_YOU} have|has <done>", "<passive>")


def _conditional(*templates: str) -> list[str]:
    return [
        variant
        for template in templates
        for variant in (template, f"{_IF} <when> then? {template}", f"{template} {_IF} <when>")
    ]


def _timed(word: str) -> list[str]:
    return [
        template
        for head in _HEADS
        for template in (
            *_conditional(f"{word} {head} then? <then>"),
            f"{word} {head} {_IF} <when> then? <then>",
            f"<then> {word} {head}",
        )
    ]


_TEMPLATES = {
    Kind.NEVER_MIND: [
        "never_mind|forget_it|forget_that|forget_about_it|cancel|cancel_that|cancel_it|scratch_that"
        "|do_not_bother|do_not_do_that|do_not_do_it|never_mind_that",
        "no wait",
    ],
    Kind.STOP: ["stop|halt|stop_it|stop_that|stop_everything|cancel_everything|abort"],
    Kind.DOING: [
        f"{_ASKING}? what are_you|you_are|is_the_robot doing|up_to|trying_to_do|working_on"
        "|waiting_for|going_to_do right_now|now|next?",
        "what is|are your plan|plans|goal|goals",
        "what will you do next?",
    ],
    Kind.DEEDS: ["what did_you_do|did_you_just_do|have_you_done"],
    Kind.WHY: [
        "why|why_not|how_come|why_is_that|what_for|what_went_wrong|what_happened",
        "why are_you_doing|did_you_do|do_you_do|would_you_do that|this|it|so",
        "why did you|it|that fail|stop",
    ],
    Kind.ABILITIES: ["help|what_can_you_do|what_can_i_say|what_actions_do_you_know"],
    Kind.KNOWLEDGE: ["what do_you_know|have_you_learned|have_you_been_taught|rules_do_you_know"],
    Kind.BELIEFS: ["what do_you_believe|is_true|is_the_situation|do_you_see"],
    Kind.GREETING: ["hello|hi|hey|good_morning|good_afternoon|good_evening there|robot?"],
    Kind.THANKS: ["thanks|thank_you|good|great|well_done|ok|okay very_much|a_lot?"],
    Kind.YES: ["yes|yeah|yep|correct|right|that_is_right it_is|always?"],
    Kind.NO: ["no|nope it_is_not?"],
    Kind.FACTS: ["remember_that|note_that|it_is_true_that? <then>"],
    Kind.INTRODUCTION: [
        "there is|are also? <thing>",
        "there is|are also? <thing> called|named <names>",
    ],
    Kind.POSSIBILITY: ["<possible>"],
    Kind.RULE: [
        f"{_IF} <when> then? <then>",
        f"<then> {_IF} <when>",
        "<then> unless <unless>",
    ],
    Kind.PRIMITIVE: [
        "<doing> is a|an|another primitive|basic|simple? action|act",
        "<doing> is primitive",
        "to? <do> is a|an|another primitive|basic|simple? action|act",
        "<verbs> are primitive|basic|simple? actions|acts",
    ],
    Kind.NEEDS: [
        *_timed("before"),
        *_conditional("in_order? to <do> <then>", "<doing> requires that? <then>"),
        "<doing> requires|needs <state>",
        "a|one|the precondition of|for <doing> is that <then>",
        f"{_YOU} can|may only <do> {_IF} <then>",
        f"{_YOU} can|may <do> only {_IF} <then>",
        f"{_YOU} can|may|must not <do> unless|until <then>",
        f"{_YOU} can|may|must not|never <do> if|when|while <not>",
        "never|do_not <do> unless <then>",
        "never|do_not <do> if|when|while <not>",
    ],
    Kind.EFFECTS: [
        *_timed("after|once"),
        *(f"{_IF} {head} then? <then>" for head in _HEADS[1:3]),
        *_conditional("<doing> makes|leaves|causes <state>", "<doing> means|ensures that? <then>"),
        "an|one|the effect|result of <doing> is that <then>",
    ],
    Kind.PLAN: _conditional(
        f"{_PLAN} to <do> is to <steps>",
        f"{_PLAN} for|of <doing> is to <steps>",
        f"{_PLAN} for|of <doing> is by? <stepping>",
        f"in_order? to <do> {_YOU}? can|should|must|have_to|need_to? <steps>",
        f"{_YOU} can? <do> by <stepping>",
        "<doing> means|consists_of <stepping>",
    ),
    Kind.SIGHTING: ["<actor> just|has|has_just? <done>", "<actor> is <doing>", "<actor> <does>"],
    Kind.REQUEST: [
        f"{_POLITE}|try_to|let_'s|go_and|go_ahead_and|you_must|you_should? <steps>",
        f"if <when> then? {_POLITE}? <steps>",
        "<steps> if <when>",
        "would you mind <stepping>",
        "i want|need|would_like <state>",
    ],
    Kind.KEEP: ["keep <state>"],
    Kind.FORBID: ["never|do_not|do_not_ever|you_must_not|you_must_never <do>", "avoid <doing>"],
    Kind.ALLOW: ["you may|are_allowed_to now? <do>", "you can now <do>", "you can <do> now|again"],
    Kind.WHETHER: [
        "<question>",
        f"{_ASKING} if|whether <then>",
        "is_it_true|is_it_the_case|do_you_think|do_you_believe|do_you_know that? <then>",
    ],
    Kind.WHICH: [f"{_ASKING}? <which>"],
    Kind.WHERE: [
        f"{_ASKING}? where is|are|am <subject> now?",
        f"{_ASKING} where <subject> is|are|am",
    ],
    Kind.AMOUNT: [
        f"{_ASKING}? what|how_much|how_high is <amount>",
        "how much|many <amount> do_you_have|do_i_have|have_you_got|is_there|are_there|is left?",
    ],
    Kind.ABOUT: [
        "what do you know about <thing>",
        "tell me about <thing>",
        "describe|what_is|who_is <thing>",
    ],
    Kind.HOW: [
        f"how would|do|can|could|will|should|does {_YOU} <steps>",
        f"{_ASKING} how {_YOU} would|can|could|will? <steps>",
        f"{_ASKING}? how to <steps>",
        "what is your|the|a plan to <steps>",
        "what is your|the|a plan for <stepping>",
    ],
    Kind.WHAT_IT_NEEDS: [
        f"what do {_YOU} need in_order? to <do>",
        "what must be true|so before <doing>",
        "what are the preconditions of|for <doing>",
        f"when can {_YOU} <do>",
    ],
    Kind.WHAT_IT_DOES: [
        f"what happens when|after|if {_YOU} <do>",
        "what happens|is_true after <doing>",
        "what are the effects of <doing>",
        "what does <doing> do",
    ],
    Kind.WHY_SO: [
        "why <question>",
        "why do you think|believe that? <then>",
        "how do you know that? <then>",
    ],
    Kind.WHY_ACT: ["why are you <doing>", "why did|do|will|would you <do>"],
    Kind.INTENT: [
        f"{_ASKING}? what is <actor> trying_to_do|doing|up_to|trying_to_achieve|planning|after",
        f"{_ASKING} what <actor> is trying_to_do|doing|up_to",
        "what do you think <actor> is trying_to_do|doing|up_to",
        "what does <actor> want to_do?",
    ],
}

Item = str | tuple[Words, ...]


def _compiled(template: str) -> tuple[Item, ...]:
    return tuple(
        item[1:-1]
        if item[0] == "<"
        else (
            *(tuple(w.split("_")) for w in item.rstrip("?").split("|")),
            *[()] * (item[-1] == "?"),
        )
        for item in template.split()
    )


RULES = [(kind, _compiled(each)) for kind, templates in _TEMPLATES.items() for each in templates]
TEMPLATE_WORDS = frozenset(
    word
    for _, items in RULES
    for item in items
    if not isinstance(item, str)
    for phrase in item
    for word in phrase
)
