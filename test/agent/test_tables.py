from bdi_agent.events.beliefs import LookAgain, Percept, Tell
from bdi_agent.events.goals import Happening, Outcome
from bdi_agent.events.skills import StopSkill
from bdi_agent.model.facts import Assignment

from missions import agent_mission

DOMAIN = """(define (domain hunt) (:types place item)
  (:constants map shovel treasure money - item)
  (:predicates (at ?p - place) (have ?i - item) (store ?i - item ?p - place) (site ?p - place)
               (dug ?p - place) (in-view) (marked ?p - place) (buried ?p - place))
  (:action go :parameters (?to - place)
    :effect (and (forall (?p - place) (when (at ?p) (not (at ?p)))) (at ?to)))
  (:action purchase :parameters (?i - item) :precondition (have money) :effect (have ?i))
  (:action read :precondition (have map)
    :effect (forall (?p - place) (when (marked ?p) (site ?p))))
  (:action dig :precondition (have shovel)
    :effect (forall (?p - place) (when (and (at ?p) (buried ?p)) (in-view))))
  (:action pick-up :precondition (in-view) :effect (have treasure)))"""
TABLES = """
objects: {place: home sears brentanos a b}
beliefs: {(in-view): {}}
tables:
  (find-treasure):
    - {when: (have treasure), do: return}
    - {when: (in-view), do: (pick-up)}
    - when: (site ?x)
      do: (excavate ?x)
    - {when: (have map), do: (read)}
    - do: (shop-for map)
  (excavate ?x - place):
    - {when: (in-view), do: return}
    - when: (dug ?x)
      do: (disbelieve (site ?x)) return
    - when: (have shovel)
      do: (go-dig ?x)
    - do: (shop-for shovel)
  (shop-for ?x - item):
    - when: (have ?x)
      do: return
    - when: (and (store ?x ?s) (at ?s))
      do: (buy ?x)
    - when: (store ?x ?s)
      do: (go ?s)
  (go-dig ?x - place):
    - when: (at ?x)
      do: (dig) (believe (dug ?x)) return
    - do: (go ?x)
  (buy ?x - item):
    - when: (have money)
      do: (purchase ?x) return
    - do: stop
  (dither):
    - do: (dither)
"""


def hunter(tmp_path, facts="(have money)", buried="(buried b)", **options):
    known = f"(at home) (store map brentanos) (store shovel sears) (marked a) (marked b) {facts}"
    more = f"facts: {known}\nsimulation:\n  facts: {buried}"
    return agent_mission(tmp_path, DOMAIN, TABLES + more, **options)


def test_tables_with_variables_and_subroutines_find_the_treasure(tmp_path):
    agent = hunter(tmp_path)
    assert agent.achieve("(find-treasure)").outcome is Outcome.ACHIEVED
    assert agent.shows("(have treasure)")
    assert " ".join(agent.notices(Happening.STARTED)) == (
        "(go brentanos) (purchase map) (read) (go sears) (purchase shovel) "
        "(go a) (dig) (go b) (dig) (pick-up)"
    )


def test_stops_without_money(tmp_path):
    agent = hunter(tmp_path, facts="")
    conclusion = agent.achieve("(find-treasure)")
    assert (conclusion.outcome, agent.deeds()) == (Outcome.FAILED, ["go brentanos"])
    assert "(buy map) stopped" in conclusion.reason


def test_does_not_loop_on_a_map_whose_sites_are_all_dug(tmp_path):
    agent = hunter(tmp_path, buried="")
    conclusion = agent.achieve("(find-treasure)")
    assert conclusion.outcome is Outcome.FAILED
    assert "makes no progress" in conclusion.reason
    assert agent.notices(Happening.STARTED).count("(dig)") == 2
    assert agent.notices(Happening.STARTED).count("(read)") <= 3


def test_endless_recursion_fails_with_its_reason(tmp_path):
    assert "makes no progress" in hunter(tmp_path).achieve("(dither)").reason


def test_a_higher_condition_interrupts_a_running_subroutine(tmp_path):
    agent = hunter(tmp_path)
    goal = agent.submit("(find-treasure)")
    agent.run_until_started("(go sears)")
    agent.world.state.set(("in-view",), True)
    agent.send(Percept((Assignment(("in-view",), True),)))
    assert agent.of_type(StopSkill)
    agent.await_conclusion(goal)
    assert agent.deeds() == ["go brentanos", "purchase map", "read", "pick-up"]


def test_a_table_goes_on_after_a_suspension(tmp_path):
    agent = hunter(tmp_path)
    goal = agent.submit("(find-treasure)")
    agent.run_until_started("(read)")
    agent.achieve("(at home)", priority=1)
    agent.await_conclusion(goal)
    assert agent.shows("(have treasure)")
    assert agent.deeds().count("purchase map") == 1


def test_what_an_action_senses_does_not_interrupt_it(tmp_path):
    domain = "(define (domain d) (:predicates (found) (tried)) (:action dig :effect (tried)))"
    tables = "beliefs: {(found): {sensed_by: (dig)}}\nsimulation: {facts: (found)}\ntables:\n"
    agent = agent_mission(
        tmp_path, domain, tables + "  t: [{when: (found), do: return}, do: (dig)]"
    )
    goal = agent.submit("(t)")
    agent.send(Percept((Assignment(("found",), True),)))
    agent.await_conclusion(goal)
    assert agent.deeds() == ["dig"]


def test_a_step_waits_a_moment_for_a_reading_that_is_late(tmp_path):
    domain = """(define (domain lamp) (:predicates (power) (lit))
      (:action light :precondition (power) :effect (lit)))"""
    settings = """
        beliefs: {(power): {}}
        tables:
          (see): [{when: (lit), do: return}, {do: (light)}]
        simulation: {facts: (power)}
    """
    mission = agent_mission(tmp_path, domain, settings)
    mission.consult(Tell("(unknown (power))"))
    goal = mission.submit("(see)")
    mission.run_for(3)
    mission.send(LookAgain())
    mission.await_conclusion(goal)
    assert mission.shows("(lit)")
