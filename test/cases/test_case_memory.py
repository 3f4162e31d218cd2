from itertools import pairwise

import pytest

from bdi_agent.events.beliefs import Reload, Tell
from bdi_agent.events.cases import CaseKind, CaseOrder, ManageCases
from bdi_agent.events.goals import Happening
from bdi_agent.events.planning import PlanRequest, Purpose
from bdi_agent.model.agent_file import load_agent
from bdi_agent.model.declared.wishes import Commitment, GoalKind
from bdi_agent.model.errors import InputError

from missions import Mission, problem_mission, write_agent

DOMAIN = """(define (domain floors) (:requirements :adl :numeric-fluents) (:types place parcel)
  (:predicates (at ?p - place) (way ?a ?b - place) (open ?p - place) (waved)
               (in ?x - parcel ?p - place) (holding ?x - parcel))
  (:functions (battery))
  (:action go :parameters (?a ?b - place)
    :precondition (and (at ?a) (or (way ?a ?b) (way ?b ?a)) (open ?b) (> (battery) 0))
    :effect (and (not (at ?a)) (at ?b)))
  (:action take :parameters (?x - parcel ?p - place) :precondition (and (at ?p) (in ?x ?p))
    :effect (and (holding ?x) (not (in ?x ?p))))
  (:action wave :effect (waved)))"""
OTHERS = """(define (domain others) (:requirements :adl) (:types place parcel)
  (:predicates (open ?p - place) (at ?p - place))
  (:action shut :parameters (?p - place) :effect (not (open ?p)))
  (:action unlock :parameters (?p - place) :effect (open ?p)))"""
PLACES = "home hall door lab yard lawn porch gate lane road bridge quay"
# The short way is by the door, the next by the yard, and the longest by the gate.
WAYS = (
    "home hall door lab",
    "home yard lawn porch lab",
    "home gate lane road bridge quay lab",
)
SHUTS_THE_DOOR = "events: [{when: (at hall), do: (shut door)}]"
HOUR = 3600


@pytest.fixture
def files(tmp_path):
    def write(rigging="", settings="", domain=DOMAIN):
        pairs = (pair for way in map(str.split, WAYS) for pair in pairwise(way))
        facts = [f"(way {a} {b})" for a, b in pairs] + [f"(open {p})" for p in PLACES.split()]
        (tmp_path / "others.pddl").write_text(OTHERS)
        text = f"""objects: {{place: {PLACES}, parcel: book pen}}
facts: (at home) (in book lab) (in pen lab) (= (battery) 50) {" ".join(facts)}
{settings}
simulation: {{disturbances: others.pddl, {rigging}}}"""
        return load_agent(write_agent(tmp_path, domain, text))

    return write


def trip(agent, goal="(at lab)", pause=HOUR):
    """What the world saw of one mission. Then all is put back, unseen by memory."""
    deeds, events = len(agent.deeds()), len(agent.events)
    agent.achieve(goal)
    assert agent.shows(goal)
    agent.asked = [e.purpose for _, e in agent.events[events:] if isinstance(e, PlanRequest)]
    visited = [deed.split()[-1] for deed in agent.deeds()[deeds:] if deed.startswith("go")]
    put_back(agent)
    agent.run_for(pause)
    return visited


def put_back(agent):
    start, world = agent.spec.facts, agent.world.state
    changed = {f: start.get(f, False) for f in {**start, **world.values} if f[0] != "battery"}
    changed = {fact: value for fact, value in changed.items() if world.get(fact) != value}
    world.restore(changed)
    words = (f"({' '.join(f)})" if v else f"(not ({' '.join(f)}))" for f, v in changed.items())
    assert not changed or agent.consult(Tell(" ".join(words))).done


def cases(agent, kind=None):
    return [c for c in agent.deliberation.cases(agent.now).cases if kind in (None, c.kind)]


BY_THE_DOOR, BY_THE_YARD = ["hall", "door", "lab"], ["yard", "lawn", "porch", "lab"]
TURNING_BACK = ["hall", "home", *BY_THE_YARD]
CHEAP = "memory: {costly: 1h}"


def test_a_cheap_failure_recurs_and_its_repair_is_recalled_without_search(files):
    agent = Mission(files(SHUTS_THE_DOOR, CHEAP))
    assert trip(agent) == TURNING_BACK
    assert Purpose.REPAIR in agent.asked
    assert trip(agent) == TURNING_BACK
    assert agent.asked == [Purpose.FIRST]
    assert cases(agent)[0].indexed_under == ("(go hall door)", "(at lab)")


def test_a_costly_failure_is_gone_round_for_ever_longer_terms_but_never_for_good(files):
    agent = Mission(files(SHUTS_THE_DOOR))
    trips = [trip(agent) for _ in range(13)]
    assert [at for at, visited in enumerate(trips) if visited != BY_THE_YARD] == [0, 3, 12]


def test_anticipation_ends_with_its_time_and_the_short_way_is_taken_again(files):
    agent = Mission(
        files(SHUTS_THE_DOOR.replace("}]", ", times: 1}]"), "memory: {anticipate: 90min}")
    )
    assert [trip(agent) for _ in range(3)] == [TURNING_BACK, BY_THE_YARD, BY_THE_DOOR]


def test_a_way_round_that_costs_more_than_the_failure_is_not_taken(files):
    agent = Mission(files(SHUTS_THE_DOOR))
    trip(agent)
    agent.disturb("(shut yard)")
    assert trip(agent)[0] == "hall"


def test_a_call_that_was_broken_before_is_not_retried_and_is_forgiven_once_it_works(files):
    agent = Mission(files("faults: [{action: (go hall door), for: 90min}]", CHEAP))

    def tries():
        before = agent.notices(Happening.STARTED).count("(go hall door)")
        trip(agent)
        return agent.notices(Happening.STARTED).count("(go hall door)") - before

    assert [tries(), tries()] == [3, 1]
    assert cases(agent)
    assert trip(agent) == BY_THE_DOOR
    assert not cases(agent)


def test_a_case_serves_a_goal_with_the_same_features(files):
    agent = Mission(files(SHUTS_THE_DOOR, CHEAP))
    trip(agent, "(holding book)")
    assert trip(agent, "(holding pen)") == TURNING_BACK
    assert agent.asked == [Purpose.FIRST]
    assert "take book lab" not in agent.deeds()[7:]


@pytest.mark.parametrize("barrier", ["belief", "other goal"])
def test_a_repair_is_not_recalled_against_a_belief_or_what_another_goal_keeps(files, barrier):
    agent = Mission(files(SHUTS_THE_DOOR, CHEAP))
    trip(agent)
    if barrier == "belief":
        agent.disturb("(shut lawn)")
    else:
        agent.submit("(at lawn)", kind=GoalKind.AVOID, priority=5)
    assert trip(agent)[:3] == ["hall", "home", "gate"]


def test_a_repair_that_stops_working_is_dropped(files):
    rigging = f"{SHUTS_THE_DOOR}, faults: [{{action: (go yard lawn), at: 30min}}]"
    agent = Mission(files(rigging, CHEAP))
    trip(agent)
    assert "(go yard lawn)" in cases(agent)[0].steps
    trip(agent)
    assert cases(agent)
    assert not any("(go yard lawn)" in case.steps for case in cases(agent))


def test_an_opportunity_is_indexed_and_taken_again_without_search(files):
    agent = Mission(files("events: [{when: (at gate), after: 0.5, do: (unlock door)}]"))

    def trip_with_a_chance(**options):
        agent.disturb("(shut door)")
        agent.disturb("(shut yard)")
        deeds, events = len(agent.deeds()), len(agent.events)
        agent.achieve("(at lab)", **options)
        asked = [e for _, e in agent.events[events:] if isinstance(e, PlanRequest)]
        put_back(agent)
        return len(agent.deeds()) - deeds, len(asked)

    assert trip_with_a_chance() == (6, 1), "nothing should draw its eye to the door"
    assert trip_with_a_chance(commitment=Commitment.OPEN_MINDED) == (5, 2)
    assert cases(agent, CaseKind.OPPORTUNITY)[0].occasion == "(open door)"
    assert trip_with_a_chance() == (5, 1)


def test_a_plan_that_keeps_working_is_reused_without_search_until_it_breaks(files):
    agent = Mission(files("faults: [{action: (go hall door), at: 210min}]"))
    searches = []
    for _ in range(4):
        assert trip(agent) == BY_THE_DOOR
        searches.append(len(agent.asked))
    assert searches == [1, 1, 0, 0]
    assert trip(agent) == TURNING_BACK
    assert not cases(agent, CaseKind.ROUTINE)


def test_a_routine_gives_way_to_a_shortcut_and_to_what_another_goal_keeps(files):
    agent = Mission(files())
    for _ in range(2):
        agent.disturb("(shut door)")
        assert trip(agent) == BY_THE_YARD
    assert cases(agent, CaseKind.ROUTINE)
    assert [trip(agent) for _ in range(3)] == [BY_THE_DOOR] * 3
    assert not agent.asked
    agent.submit("(at door)", kind=GoalKind.AVOID, priority=5)
    assert trip(agent) == BY_THE_YARD


def test_a_routine_ignores_what_has_no_bearing_on_its_goal(files):
    agent = Mission(files())
    trip(agent), trip(agent)
    agent.consult(Tell("(waved) (not (in pen lab))"))
    assert trip(agent) == BY_THE_DOOR
    assert not agent.asked


def test_memory_is_bounded_and_drops_the_case_used_longest_ago(files):
    agent = Mission(files(settings="memory: {size: 3, routine_after: 1}"))
    for place in ("hall", "yard", "gate", "hall", "lab"):
        trip(agent, f"(at {place})")
    assert [case.goal for case in cases(agent)] == ["(at hall)", "(at gate)", "(at lab)"]


def test_cases_and_the_switch_survive_a_restart(files, tmp_path):
    spec = files(SHUTS_THE_DOOR)

    def restarted(agent):
        agent.close()
        return Mission(spec, storage=tmp_path / "kept")

    agent = Mission(spec, storage=tmp_path / "kept")
    trip(agent)
    agent = restarted(agent)
    assert trip(agent) == BY_THE_YARD
    assert agent.consult(ManageCases(CaseOrder.OFF)).done
    agent = restarted(agent)
    assert trip(agent) == TURNING_BACK
    assert Purpose.REPAIR in agent.asked
    agent.consult(ManageCases(CaseOrder.ON))
    assert trip(agent) == BY_THE_YARD
    assert not agent.consult(ManageCases(CaseOrder.CLEAR, "7")).done
    agent.consult(ManageCases(CaseOrder.CLEAR))
    agent = restarted(agent)
    assert not cases(agent)
    agent.close()


def test_a_reload_drops_only_the_cases_of_changed_actions(files):
    settings = "memory: {routine_after: 1}"
    agent = Mission(files(settings=settings))
    trip(agent), trip(agent, "(waved)")
    assert len(cases(agent)) == 2
    edited = files(
        settings=settings,
        domain=DOMAIN.replace(":effect (waved)", ":precondition (> (battery) 1) :effect (waved)"),
    )
    assert agent.consult(Reload(edited.model, tuple(edited.facts.items()))).done
    assert [case.goal for case in cases(agent)] == ["(at lab)"]
    trip(agent)
    assert not agent.asked


def test_the_agent_file_switches_memory_off(files):
    agent = Mission(files(SHUTS_THE_DOOR, "memory: {enabled: false}"))
    assert [trip(agent), trip(agent)] == [TURNING_BACK] * 2
    assert not cases(agent)
    assert not agent.consult(ManageCases(CaseOrder.ON)).done


def test_a_misspelt_penalty_is_refused_with_its_place(files):
    with pytest.raises(InputError, match=r"agent.yaml:4:\d+: unknown .*wavd"):
        files(settings="memory: {penalties: {(wavd): 1min}}")


def test_a_repair_is_not_recalled_if_it_would_do_again_what_is_done(tmp_path):
    domain = """(define (domain post) (:predicates (stamped) (sent) (line))
      (:action fax :precondition (line) :effect (sent))
      (:action buy-stamp :effect (stamped))
      (:action post :precondition (stamped) :effect (sent)))"""
    settings = "facts: (line)\nsimulation: {faults: [{action: fax}]}\n" + CHEAP
    agent = Mission(load_agent(write_agent(tmp_path, domain, settings)))
    trip(agent, "(sent)")
    assert cases(agent)[0].steps == ("(buy-stamp)", "(post)")
    id = agent.submit("(sent)")
    agent.world.state.set(("stamped",), True)
    agent.consult(Tell("(stamped)"))
    agent.await_conclusion(id)
    assert agent.shows("(sent)")
    assert agent.notices(Happening.STARTED).count("(buy-stamp)") == 1


def test_work_that_is_undone_is_repaired_from_memory_the_second_time(tmp_path):
    domain = """(define (domain chores) (:predicates (swept) (mopped) (dried))
      (:action sweep :effect (swept)) (:action mop :precondition (swept) :effect (mopped))
      (:action dry :precondition (mopped) :effect (dried)))"""
    settings = "simulation: {events: [{when: (mopped), after: 0.5, set: (not (swept))}]}"
    agent = Mission(load_agent(write_agent(tmp_path, domain, settings)))
    trip(agent, "(and (swept) (dried))")
    assert Purpose.REPAIR in agent.asked
    trip(agent, "(and (swept) (dried))")
    assert agent.asked == [Purpose.FIRST]


def test_a_plan_that_waits_for_the_clock_is_no_routine():
    domain = """(define (domain shop) (:requirements :durative-actions :timed-initial-literals)
      (:predicates (open) (have))
      (:durative-action buy :duration (= ?duration 1)
        :condition (at start (open)) :effect (at end (have))))"""
    problem = "(define (problem p) (:domain shop) (:init (at 5 (open))) (:goal (have)))"
    memories = ()
    for _ in range(3):
        agent = problem_mission(domain, problem, memories=memories)
        agent.achieve("(have)")
        assert agent.shows("(have)")
        memories = agent.deliberation.case_rows()
    assert not memories


def test_a_failure_that_made_a_goal_late_is_anticipated(files):
    agent = Mission(files(SHUTS_THE_DOOR, CHEAP))
    for in_time in (False, True):
        agent.achieve("(at lab)", timeout=4.5)
        assert agent.shows("(at lab)") == in_time
        put_back(agent)


def test_a_new_case_says_what_went_wrong_and_what_comes_of_it(files):
    agent = Mission(files(SHUTS_THE_DOOR, "memory: {costly: 1s}"))
    trip(agent)
    assert agent.notices(Happening.REMEMBERED) == [
        "case 1: (not (open door)) got in the way of (go hall door), which cost 3 s. "
        "The repair is remembered. Next time the agent plans without (go hall door)"
    ]
