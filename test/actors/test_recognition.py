from itertools import pairwise

import pytest
from depot import AGENT, DOMAIN, about, depot, odds, watch

from bdi_agent.events.actors import Verb
from bdi_agent.events.beliefs import ChangeObjects
from bdi_agent.records import checkpoint
from benchmarks.scaling._stores import Store

from missions import Mission, agent_mission, blocks, problem_mission

TRANSPORT = """(define (domain transport) (:requirements :hierarchy) (:types place parcel)
  (:predicates (road ?a ?b - place) (at ?p - place) (in ?x - parcel ?p - place) (on ?x - parcel)
               (fuelled) (rested))
  (:task deliver :parameters (?x - parcel ?p - place)) (:task get-to :parameters (?p - place))
  (:task prepare :parameters ())
  (:method carry :parameters (?x - parcel ?a ?b - place) :task (deliver ?x ?b)
    :ordered-subtasks (and (get-to ?a) (load ?x ?a) (get-to ?b) (unload ?x ?b)))
  (:method there :parameters (?p - place) :task (get-to ?p) :ordered-subtasks (noop ?p))
  (:method via :parameters (?a ?b - place) :task (get-to ?b)
    :ordered-subtasks (and (get-to ?a) (drive ?a ?b)))
  (:method any-order :parameters () :task (prepare) :subtasks (and (refuel) (rest)))
  (:action noop :parameters (?p - place) :precondition (at ?p))
  (:action refuel :effect (fuelled)) (:action rest :effect (rested))
  (:action drive :parameters (?a ?b - place) :precondition (and (at ?a) (road ?a ?b))
    :effect (and (at ?b) (not (at ?a))))
  (:action load :parameters (?x - parcel ?p - place) :precondition (and (at ?p) (in ?x ?p))
    :effect (and (on ?x) (not (in ?x ?p))))
  (:action unload :parameters (?x - parcel ?p - place) :precondition (and (at ?p) (on ?x))
    :effect (and (in ?x ?p) (not (on ?x)))))"""


def transport(places=10):
    names = [f"p{at}" for at in range(places)]
    roads = "".join(f"(road {a} {b})" for a, b in pairwise(names))
    return problem_mission(
        TRANSPORT,
        f"""(define (problem p) (:domain transport) (:objects {" ".join(names)} - place x - parcel)
        (:htn :subtasks (deliver x {names[-1]})) (:init (at p0) (in x p2) {roads}))""",
    )


@pytest.mark.parametrize(
    "task", ["(deliver vase yard)", "(deliver book office)", "(clean yard)", "(present book)"]
)
def test_recognises_what_another_agent_really_did_for_a_task(tmp_path, task):
    worker = depot(tmp_path)
    worker.achieve(task)
    answer = watch(depot(tmp_path), *worker.deeds())
    assert (answer.goal, answer.candidates[0].done) == (task, True)
    assert answer.candidates[0].probability > 0.6


def test_each_act_narrows_the_candidates_through_a_subplan(tmp_path):
    agent = depot(tmp_path)
    first = odds(watch(agent, "pick book hall"))
    assert first["(deliver book ?to)"] == first["(present book)"] > first["(fetch book)"]
    assert "(clean hall)" not in first


def test_a_conditional_step_counts_only_where_its_condition_held(tmp_path):
    answer = watch(depot(tmp_path), "pick book hall", "wrap book")
    assert (answer.goal, answer.candidates[0].next) == ("(present book)", ("(sign)",))
    assert odds(answer).get("(deliver book ?to)", 0) < 0.1

    mistaken = depot(tmp_path, "actors: {ann: {believes: (fragile book)}}")
    answer = watch(mistaken, "pick book hall", "wrap book")
    assert answer.goal == "(deliver book ?to)"
    assert "(present book)" not in odds(answer)


def test_acts_that_only_meet_preconditions_point_to_the_goal_that_needs_them(tmp_path):
    agent = depot(tmp_path)
    answer = watch(
        agent, "go hall office", "take-key office", "go office hall", "unlock hall store"
    )
    assert {*[*odds(answer)][:2]} == {"(deliver vase ?to)", "(clean store)"}
    assert "(clean office)" not in odds(answer)
    assert watch(agent, "go hall store", "pick vase store").goal == "(deliver vase ?to)"


def test_a_long_loop_is_followed_in_constant_space(tmp_path):
    scraps = [f"s{at}" for at in range(60)]
    text = AGENT.replace("peel, rag]", f"peel, rag, {', '.join(scraps)}]")
    text = text.replace(
        "(at hall)", "(at hall)" + "".join(f"(litter {s})(in {s} hall)" for s in scraps)
    )
    agent, sizes = agent_mission(tmp_path, DOMAIN, text), []
    for scrap in scraps:
        answer = watch(agent, f"pick {scrap} hall", f"bin {scrap}")
        assert (answer.goal, answer.candidates[0].done) == ("(clean hall)", False)
        sizes.append(len(checkpoint.save(agent.actors)["state"]))
    assert sizes[-1] < 1.3 * sizes[20]
    assert watch(agent, "sweep hall").candidates[0].done


def test_left_recursion_and_unordered_steps_of_plain_hddl():
    worker = transport()
    worker.achieve("(deliver x p9)")
    assert worker.shows("(in x p9)")
    assert watch(transport(), *worker.deeds()).goal == "(deliver x p9)"
    assert watch(transport(), "rest", "refuel").candidates[0][::4] == ("(prepare)", True)


def test_a_table_is_a_plan_too(tmp_path):
    agent = depot(
        tmp_path,
        """tables:
  (hoard):
    - {when: (and (at ?p) (in ?x ?p)), do: (pick ?x ?p)}
    - {do: return}
""",
    )
    about(agent, "tell", "ann", "(at yard) (not (at hall))")
    answer = watch(agent, "pick can yard", "pick peel yard", "pick rag yard")
    assert (answer.goal, answer.candidates[0].done) == ("(hoard)", True)


def test_survives_a_stray_act_and_a_missed_one_and_follows_a_change_of_goal(tmp_path):
    agent = depot(tmp_path)
    assert watch(agent, "go hall yard", "pick can yard", "bin can", "sign").goal == "(clean yard)"
    assert watch(agent, "bin peel", "pick rag yard", "bin rag").goal == "(clean yard)"
    acts = "sweep yard", "go yard hall", "pick book hall", "wrap book"
    assert watch(agent, *acts).goal == "(present book)"


def test_ranks_declared_goals_in_a_domain_without_methods(tmp_path):
    domain = blocks("a").spec.path.with_name("domain.pddl").read_text()
    text = """
    objects: {block: [a, b, c, d]}
    facts: (on c a) (ontable a) (ontable b) (ontable d) (clear b) (clear c) (clear d) (handempty)
    actors:
      ann: {may_want: [(on a ?y), (on b d), (on c b)]}
    """
    agent = agent_mission(tmp_path, domain, text)
    assert "(on b d)" not in odds(watch(agent, "unstack c a"))
    assert odds(watch(agent, "put-down c")).get("(on c b)", 0) < 0.05
    assert watch(agent, "pick-up a", "stack a d").goal == "(on a d)"


def test_guesses_within_a_step_when_no_goal_is_known():
    agent = blocks("a c", "b", "d", known=True)
    guessed = odds(watch(agent, "unstack c a", "put-down c", "pick-up a"))
    assert "(on a b)" in guessed
    assert "(on b d)" not in guessed


def test_an_act_is_understood_before_the_agent_has_looked_at_anything():
    agent = blocks("a c", "b", "d")
    assert watch(agent, "unstack c a", "put-down c").goal == "(ontable c)"
    assert about(agent, "view", "ann", "(clear a)").value is True
    assert "taken to be false" in about(agent, "predict", "ann", "(on d c)").reason


def test_keeps_its_reading_when_an_object_is_added(tmp_path):
    agent = depot(tmp_path)
    watch(agent, "pick book hall")
    assert agent.consult(ChangeObjects(add="attic - place")).done
    assert watch(agent, "wrap book").goal == "(present book)"


def test_goes_on_alike_from_a_checkpoint(tmp_path):
    agent = depot(tmp_path)
    watch(agent, "go hall yard", "pick can yard")
    copy = checkpoint.restore(checkpoint.save(agent.actors), lambda model: model)
    begun = len(agent.events)
    answer = watch(agent, "bin can")
    outputs = [out for now, event in agent.events[begun:] for out in copy.handle(event, now)]
    assert answer in outputs


@pytest.mark.parametrize(
    ("verb", "actor", "text", "complaint"),
    [
        ("observe", "ann", "(pik book hall)", "did you mean 'pick'"),
        ("observe", "ann", "(pick hall book)", "act:1:7"),
        ("observe", "ann", "", "an action"),
        ("observe", "a b", "(sign)", "expected a name"),
        ("observe", "a/b/c/d/e", "(sign)", "at most 4 deep"),
        ("doing", "anne", "", "did you mean 'ann'"),
        ("tell", "ann", "(opn hall)", "did you mean 'open'"),
        ("want", "ann", "(clean attic)", "attic"),
        ("view", "ann", "(clean hall)", "not a task"),
        ("predict", "ann", "", "name one"),
    ],
)
def test_refuses_bad_requests_with_their_cause(tmp_path, verb, actor, text, complaint):
    answer = depot(tmp_path, "actors: {ann: }").about(Verb(verb), actor, text)
    assert not answer.done
    assert complaint in answer.reason


def test_among_many_contexts_those_about_the_objects_of_the_act_are_tried():
    store = Store(seed=1, crates=200, rooms=20)
    agent = Mission(store.agent(methods=True))
    for room in sorted({*store.room_of.values()})[::4]:
        assert watch(agent, f"go hall {room}", actor=f"in-{room}").goal == f"(empty {room})"
