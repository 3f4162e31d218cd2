"""Small agents for testing beliefs, written as a user would write them."""

from bdi_agent.agent import Agent
from bdi_agent.beliefs.replica import Replica
from bdi_agent.events.beliefs import (
    Ask,
    BeliefChanges,
    GivenUp,
    Percept,
    SnapshotWanted,
    Tell,
    Why,
)
from bdi_agent.model.agent_file import load_agent
from bdi_agent.model.facts import Assignment

import missions

LAB = """
(define (domain lab)
  (:types flask place)
  (:predicates (at ?f - flask ?p - place) (robot-at ?p - place) (holding ?f - flask)
               (clean ?f - flask) (open ?p - place))
  (:functions (battery))
  (:action go :parameters (?from ?to - place)
    :precondition (and (robot-at ?from) (not (= ?from ?to)))
    :effect (and (not (robot-at ?from)) (robot-at ?to)))
  (:action pick :parameters (?f - flask ?p - place)
    :precondition (and (robot-at ?p) (at ?f ?p))
    :effect (and (holding ?f) (not (at ?f ?p))))
  (:action look :parameters (?p - place) :precondition (robot-at ?p)))
"""
NO_DOMAIN = "(define (domain empty) (:types shop thing place))"


def write_agent(folder, text, domain=NO_DOMAIN):
    return missions.write_agent(folder, domain, text.lstrip("\n"))


def fact(text):
    return tuple(text.strip("()").split())


class Mind(Agent):
    """An agent that keeps its events, and one more replica of its beliefs."""

    def __init__(self, folder, text, domain=NO_DOMAIN):
        self.events, self.changed, self.replica = [], [], Replica()
        super().__init__(load_agent(write_agent(folder, text, domain)), observer=self._note)
        self.replica.take(*self.perception.handle(SnapshotWanted(), self.now))

    def _note(self, now, event):
        self.events.append(event)
        if isinstance(event, BeliefChanges):
            self.changed, _ = self.replica.take(event)

    def tell(self, facts, **manner):
        reply = self.consult(Tell(facts, **manner))
        assert reply.done, reply.reason
        return reply.reason

    def retract(self, facts, **manner):
        return self.tell(facts, retract=True, **manner)

    def sense(self, true=(), false=()):
        values = [(text, True) for text in true] + [(text, False) for text in false]
        self.send(Percept(tuple(Assignment(fact(text), value) for text, value in values)))

    def wait(self, seconds):
        self.run(until=lambda: False, latest=self.now + seconds)

    def ask(self, question, **manner):
        answer = self.consult(Ask(question, **manner))
        assert answer.done, answer.reason
        return answer

    def value(self, question):
        return self.ask(question).value

    def chance(self, question):
        return self.ask(question).probability

    def why(self, question):
        reply = self.consult(Why(question))
        assert reply.done, reply.reason
        return reply.reason

    def sent(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    @property
    def given_up(self):
        return [event.belief.fact for event in self.sent(GivenUp)]
