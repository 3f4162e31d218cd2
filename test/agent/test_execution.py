import pytest

from bdi_agent.events.beliefs import Percept, Tell
from bdi_agent.events.goals import Cancel, Happening, Outcome
from bdi_agent.events.part import Keep
from bdi_agent.events.planning import PlanRequest, Purpose
from bdi_agent.events.skills import SkillEnded, SkillOutcome, StartSkill, StopSkill
from bdi_agent.model.facts import Assignment
from bdi_agent.simulation.world import World

from missions import agent_mission, problem_mission

ROVER = """(define (domain rover) (:types robot place)
  (:predicates (at ?r - robot ?p - place) (road ?a ?b - place))
  (:functions (fuel ?r - robot))
  (:durative-action drive :parameters (?r - robot ?a ?b - place) :duration (= ?duration 10)
    :condition (and (at start (at ?r ?a)) (at start (>= (fuel ?r) 1)) (over all (road ?a ?b)))
    :effect (and (at start (not (at ?r ?a))) (at start (decrease (fuel ?r) 1))
                 (at end (at ?r ?b)))))"""
ROVER_PROBLEM = """(define (problem p) (:domain rover) (:objects r s - robot x y z - place)
  (:init (at r x) (at s x) (road x y) (road x z) (road z y) (= (fuel r) 5) (= (fuel s) 5))
  (:goal (at r y)))"""

LAMP = """(define (domain lamp) (:predicates (power) (lit) (counted))
  (:action light :precondition (power) :effect (and (lit) (counted))))"""

CELLAR = """(define (domain cellar) (:predicates (light) (unused) (mended) (ready))
  (:durative-action strike :duration (= ?duration 8) :condition (at start (unused))
    :effect (and (at start (not (unused))) (at start (light)) (at end (not (light)))))
  (:durative-action prepare :duration (= ?duration 20) :effect (at end (ready)))
  (:durative-action mend :duration (= ?duration 5)
    :condition (and (at start (ready)) (over all (light))) :effect (at end (mended))))"""


def sense(agent, fact, value):
    """Change the world, and let the agent see it."""
    agent.world.state.set(fact, value)
    agent.send(Percept((Assignment(fact, value),)))


def start_times(agent):
    return {" ".join(e.call): now for now, e in agent.events if isinstance(e, StartSkill)}


def test_independent_steps_run_side_by_side():
    agent = problem_mission(ROVER, ROVER_PROBLEM)
    agent.achieve("(and (at r y) (at s z))")
    assert agent.shows("(and (at r y) (at s z))")
    assert agent.now == 10


def test_steps_that_share_a_resource_take_turns(tmp_path):
    settings = """
        objects: {robot: [r, s], place: [x, y]}
        facts: (at r x) (at s x) (road x y) (= (fuel r) 5) (= (fuel s) 5)
    """
    for uses, seconds in (("[robot]", 20), ('["?who"]', 10)):
        actions = f"    actions:\n          (drive ?who ?a ?b): {{uses: {uses}}}"
        agent = agent_mission(tmp_path, ROVER, settings + actions)
        agent.achieve("(and (at r y) (at s y))")
        assert agent.shows("(and (at r y) (at s y))")
        assert agent.now == seconds


def test_a_broken_invariant_stops_the_action_and_its_start_effects_are_undone():
    agent = problem_mission(ROVER, ROVER_PROBLEM)
    goal = agent.submit("(at r y)")
    agent.run_for(3)
    sense(agent, ("road", "x", "y"), False)
    assert agent.of_type(StopSkill)
    agent.await_conclusion(goal)
    assert agent.deeds() == ["drive r x z", "drive r z y"]
    assert agent.shows("(= (fuel r) 3)")
    assert agent.achieve("(= (fuel r) 3)").outcome is Outcome.ALREADY_TRUE


def test_a_cancelled_move_does_not_leave_the_robot_nowhere():
    agent = problem_mission(ROVER, ROVER_PROBLEM)
    first = agent.submit("(at r y)")
    agent.run_for(3)
    agent.send(Cancel(first))
    agent.achieve("(at r z)")
    assert agent.deeds() == ["drive r x z"]


def test_a_plain_action_is_guarded_by_the_preconditions_that_it_leaves_alone(tmp_path):
    agent = agent_mission(tmp_path, LAMP, "facts: (power)")
    agent.submit("(lit)")
    agent.run_for(0.5)
    agent.send(Tell("(not (power))"))
    agent.run_for(5)
    assert agent.of_type(StopSkill)
    assert not agent.shows("(lit)")


def test_a_number_that_falls_too_low_for_a_later_step_is_noticed_at_once():
    agent = problem_mission(
        ROVER.replace("(at start (decrease (fuel ?r) 1))", ""),
        ROVER_PROBLEM.replace("(road x y)", ""),
    )
    agent.submit("(at r y)")
    sense(agent, ("fuel", "r"), 2.0)
    assert not agent.notices(Happening.REPLANNING)
    sense(agent, ("fuel", "r"), 0.5)
    assert agent.notices(Happening.REPLANNING)


def test_a_required_overlap_is_kept():
    problem = "(define (problem p) (:domain cellar) (:init (unused)) (:goal (mended)))"
    agent = problem_mission(CELLAR, problem)
    agent.achieve("(mended)")
    assert agent.shows("(mended)")
    assert not agent.notices(Happening.FAILED)
    times = start_times(agent)
    assert times["strike"] <= times["mend"] <= times["strike"] + 3


def test_an_overlap_that_resources_forbid_is_refused_before_moving(tmp_path):
    agent = agent_mission(tmp_path, CELLAR, "facts: (unused)")
    assert "must overlap" in agent.achieve("(mended)").reason
    assert not agent.of_type(StartSkill)


def test_waits_for_a_timed_fact():
    problem = """(define (problem p) (:domain lamp)
      (:init (at 30 (power)) (at 40 (not (power)))) (:goal (lit)))"""
    agent = problem_mission(LAMP, problem)
    agent.achieve("(lit)")
    assert agent.shows("(lit)")
    assert 30 <= start_times(agent)["light"] < 39


class Boaster(World):
    """Claims success at once, and does nothing."""

    def handle(self, event, now):
        if isinstance(event, StartSkill):
            return [SkillEnded(event.attempt, SkillOutcome.SUCCEEDED)]
        return super().handle(event, now)


class Deaf(World):
    """Never ends a skill, even when told to stop."""

    def handle(self, event, now):
        return [] if isinstance(event, StartSkill | StopSkill) else super().handle(event, now)


def test_a_claim_that_the_sensors_do_not_bear_out_fails_the_step(tmp_path):
    agent = agent_mission(tmp_path, LAMP, "facts: (power)\nbeliefs: {(lit): {}}", world=Boaster)
    conclusion = agent.achieve("(and (lit) (counted))")
    assert conclusion.outcome is Outcome.FAILED
    assert "claimed success, but (lit) is false" in conclusion.reason
    assert len(agent.of_type(StartSkill)) == agent.spec.model.limits.failures


def test_a_stop_that_is_not_confirmed_keeps_the_resource_blocked(tmp_path):
    settings = "facts: (power)\nactions: {light: {timeout: 2s}}"
    agent = agent_mission(tmp_path, LAMP, settings, world=Deaf)
    conclusion = agent.achieve("(lit)")
    assert "never confirmed its stop" in conclusion.reason
    assert len(agent.of_type(StartSkill)) == 1


@pytest.mark.parametrize(
    "feature",
    [
        """(:derived (safe ?p) (or (= ?p home) (exists (?q) (and (safe ?q) (joined ?q ?p)))))
           (:action join :parameters (?p ?q) :precondition (next ?p ?q) :effect (joined ?p ?q))
           (:action finish :precondition (forall (?p) (safe ?p)) :effect (done))""",
        """(:action join :parameters (?p) :effect (forall (?q) (when (next ?p ?q) (joined ?p ?q))))
           (:action finish :precondition (imply (next a b) (and (joined a b) (joined home a)))
             :effect (done))""",
    ],
    ids=["derived", "conditional"],
)
def test_richer_conditions_are_monitored_too(feature):
    domain = f"""(define (domain d) (:constants home a b)
      (:predicates (next ?p ?q) (joined ?p ?q) (safe ?p) (done)) {feature})"""
    problem = "(define (problem p) (:domain d) (:init (next home a) (next a b)) (:goal (done)))"
    agent = problem_mission(domain, problem)
    goal = agent.submit("(done)")
    agent.run_until_started("(finish)")
    sense(agent, ("joined", "home", "a"), False)
    agent.await_conclusion(goal)
    assert agent.shows("(and (done) (joined home a))")


def test_a_cheaper_plan_takes_over_between_actions():
    domain = """(define (domain toll) (:predicates (at ?p) (road ?a ?b))
      (:functions (total-cost) (toll ?a ?b))
      (:action go :parameters (?a ?b) :precondition (and (at ?a) (road ?a ?b))
        :effect (and (not (at ?a)) (at ?b) (increase (total-cost) (toll ?a ?b)))))"""
    dear = [("p2", "x"), ("x", "end")]
    cheap = list(zip(["p2", *"abcdefg"], [*"abcdefg", "end"], strict=True))
    roads = "".join(
        f"(road {a} {b}) (= (toll {a} {b}) {100 if (a, b) in dear else 1})"
        for a, b in [("p0", "p1"), ("p1", "p2"), *dear, *cheap]
    )
    problem = f"""(define (problem p) (:domain toll) (:objects p0 p1 p2 x end a b c d e f g)
      (:init (at p0) {roads}) (:goal (at end)) (:metric minimize (total-cost)))"""
    agent = problem_mission(domain, problem, improving=30.0)
    agent.achieve("(at end)")
    assert agent.shows("(and (at end) (= (total-cost) 10))")
    assert Purpose.IMPROVE in [request.purpose for request in agent.of_type(PlanRequest)]
    assert not agent.of_type(StopSkill)


def test_an_action_that_may_not_be_interrupted_keeps_the_one_that_it_relies_on(tmp_path):
    settings = "facts: (unused) (ready)\nactions: {strike: {uses: match}, mend: {interrupt: never}}"
    agent = agent_mission(tmp_path, CELLAR, settings)
    goal = agent.submit("(mended)")
    agent.run_for(1)
    agent.send(Cancel(goal))
    agent.await_conclusion(goal)
    assert agent.shows("(mended)")
    assert agent.now < 8, "the match is put out once it is no longer needed"


class Clumsy(World):
    """Its first mending fails, late."""

    fumbled = False

    def handle(self, event, now):
        outputs = super().handle(event, now)
        if isinstance(event, StartSkill) and event.call == ("mend",) and not self.fumbled:
            self.fumbled = self._activities[event.attempt].doomed = True
        return outputs


def test_a_retry_does_not_count_on_what_is_left_of_an_enclosing_action(tmp_path):
    settings = "facts: (unused) (ready)\nactions: {strike: {uses: match}}"
    agent = agent_mission(tmp_path, CELLAR, settings, world=Clumsy)
    agent.achieve("(mended)")
    assert agent.shows("(mended)")
    assert len(agent.notices(Happening.FAILED)) == 1


def test_what_is_stored_at_a_step_does_not_grow_with_the_plan(tmp_path):
    domain = """(define (domain d) (:types jar) (:predicates (shut ?j - jar))
      (:action close :parameters (?j - jar) :effect (shut ?j)))"""
    jars = [f"j{n}" for n in range(300)]
    settings = f"objects: {{jar: {' '.join(jars)}}}\nactions: {{close: {{uses: hand}}}}"
    agent = agent_mission(tmp_path, domain, settings, storage=tmp_path / "kept")
    agent.achieve(" ".join(f"(shut {jar})" for jar in jars))
    agent.close()
    assert len(agent.deeds()) == agent.now == len(jars)
    rows = [row for keep in agent.of_type(Keep) for row in keep.rows]
    assert max(len(row.value) for row in rows if row.kind == "standing") < 1000
    assert max(len(row.value) for row in rows if row.kind == "talk") < 6000
