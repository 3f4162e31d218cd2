"""A depot with a plan library, for watching somebody else at work."""

from bdi_agent.events.actors import Verb

from missions import agent_mission

DOMAIN = """(define (domain depot) (:types parcel place)
  (:predicates (at ?p - place) (road ?a ?b - place) (in ?x - parcel ?p - place) (has ?x - parcel)
    (open ?p - place) (has-key) (key-in ?p - place) (fragile ?x - parcel) (wrapped ?x - parcel)
    (gift ?x - parcel) (litter ?x - parcel) (binned ?x - parcel) (swept ?p - place) (signed))
  (:action go :parameters (?a ?b - place) :precondition (and (at ?a) (road ?a ?b) (open ?b))
    :effect (and (at ?b) (not (at ?a))))
  (:action take-key :parameters (?p - place) :precondition (and (at ?p) (key-in ?p))
    :effect (and (has-key) (not (key-in ?p))))
  (:action unlock :parameters (?a ?b - place) :precondition (and (at ?a) (road ?a ?b) (has-key))
    :effect (open ?b))
  (:action pick :parameters (?x - parcel ?p - place) :precondition (and (at ?p) (in ?x ?p))
    :effect (and (has ?x) (not (in ?x ?p))))
  (:action drop :parameters (?x - parcel ?p - place) :precondition (and (at ?p) (has ?x))
    :effect (and (in ?x ?p) (not (has ?x))))
  (:action wrap :parameters (?x - parcel) :precondition (has ?x) :effect (wrapped ?x))
  (:action bin :parameters (?x - parcel) :precondition (has ?x)
    :effect (and (binned ?x) (not (has ?x))))
  (:action sweep :parameters (?p - place) :precondition (at ?p) :effect (swept ?p))
  (:action sign :effect (signed)))"""
AGENT = """
objects: {parcel: [vase, book, can, peel, rag], place: [hall, store, office, yard]}
facts: |
  (at hall) (open hall) (open office) (open yard) (key-in office)
  (road hall store) (road store hall) (road hall office) (road office hall)
  (road hall yard) (road yard hall)
  (in vase store) (in book hall) (fragile vase)
  (in can yard) (in peel yard) (in rag yard) (litter can) (litter peel) (litter rag)
tasks: (deliver ?x - parcel ?to - place) (fetch ?x - parcel)
  (clean ?p - place) (present ?x - parcel)
methods:
  get:
    task: (fetch ?x)
    body: (test (in ?x ?p)) (achieve (at ?p)) (pick ?x ?p)
  carry:
    task: (deliver ?x ?to)
    body: (fetch ?x) (if (fragile ?x) (wrap ?x)) (drop ?x ?to) (sign)
  give:
    task: (present ?x)
    context: (not (fragile ?x))
    body: (fetch ?x) (wrap ?x) (sign)
  tidy:
    task: (clean ?p)
    body: (achieve (at ?p)) (while (and (litter ?x) (in ?x ?p)) (pick ?x ?p) (bin ?x)) (sweep ?p)
"""


def depot(folder, more="", **options):
    return agent_mission(folder, DOMAIN, AGENT + more, **options)


def about(agent, verb, actor, text=""):
    answer = agent.about(Verb(verb), actor, text)
    assert answer.done, answer.reason
    return answer


def watch(agent, *acts, actor="ann"):
    """Report the acts in turn. Returns the answer to the last."""
    return [about(agent, "observe", actor, f"({act})") for act in acts][-1]


def odds(answer):
    return {candidate.goal: candidate.probability for candidate in answer.candidates}
