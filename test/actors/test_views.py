import pytest
from depot import AGENT, DOMAIN, about, depot, watch

from bdi_agent.agent import Agent
from bdi_agent.events.actors import Standing, Verb
from bdi_agent.events.beliefs import Ask, ChangeObjects, Tell
from bdi_agent.model.agent_file import load_agent
from bdi_agent.model.errors import InputError
from bdi_agent.model.transitions import perform

from missions import write_agent


def thinks(agent, actor, formula):
    return about(agent, "view", actor, formula).value


def test_views_nest_and_leave_our_own_beliefs_alone(tmp_path):
    agent = depot(tmp_path, "actors: {john: {believes: (open store)}}")
    about(agent, "tell", "john/mary", "(not (open store)) (unknown (open yard))")
    about(agent, "tell", "john", "(signed)")
    assert [thinks(agent, who, "(open store)") for who in ("john", "john/mary")] == [True, False]
    assert [thinks(agent, who, "(signed)") for who in ("john/mary", "mary")] == [True, False]
    assert thinks(agent, "john/mary/john", "(open yard)") is None
    assert agent.consult(Ask("(or (open store) (signed))")).value is False
    about(agent, "retract", "john", "(open store)")
    assert not thinks(agent, "john", "(open store)")
    about(agent, "forget", "john")
    assert thinks(agent, "john/mary", "(and (open store) (not (signed)))")


def test_an_actor_who_was_away_looks_for_a_thing_where_it_used_to_be(tmp_path):
    agent = depot(tmp_path, "actors: {sally: {notices: (not (signed))}, anne: }")
    agent.achieve("(and (in book yard) (at hall))")
    agent.achieve("(signed)")
    agent.achieve("(and (in book office) (at hall))")
    assert agent.shows("(in book office)")
    assert about(agent, "view", "sally", "(in book ?p)").facts == ("(in book yard)",)
    assert about(agent, "predict", "sally", "(has book)").steps[-1] == "(pick book yard)"
    assert about(agent, "predict", "anne", "(has book)").steps[-1] == "(pick book office)"
    *_, last = about(agent, "explain", "sally", "(has book)").findings
    assert last.step == ("pick", "book", "yard")
    assert "wrong to believe (in book yard)" in last.reason


def test_a_predicted_plan_works_in_the_world_with_every_round_of_its_loop(tmp_path):
    agent = depot(tmp_path, "actors: {ann: {wants: (clean yard)}}")
    for step in about(agent, "predict", "ann").steps:
        assert perform(tuple(step.strip("()").split()), agent.world.state)
    assert agent.shows("(and (binned can) (binned peel) (binned rag) (swept yard))")
    assert not agent.deeds()


def test_predicts_the_rest_of_a_recognised_plan_and_keeps_to_what_the_actor_can_do(tmp_path):
    agent = depot(tmp_path, "actors: {bob: {can: [go, (sweep yard)]}}")
    watch(agent, "go hall yard", "pick can yard", "bin can")
    steps = about(agent, "predict", "ann").steps
    assert (len(steps), steps[-1]) == (5, "(sweep yard)")
    assert about(agent, "predict", "bob", "(swept yard)").value
    for beyond_him in ("(swept hall)", "(signed)"):
        assert about(agent, "predict", "bob", beyond_him).value is False


def test_finds_the_step_at_which_a_false_belief_stops_an_actor(tmp_path):
    agent = depot(tmp_path, "actors: {ann: {believes: (open store), wants: (has vase)}}")
    go, pick = about(agent, "explain", "ann").findings
    assert go[:2] == (("go", "hall", "store"), Standing.FAILED)
    assert "(open store), which is false; it believes otherwise" in go.reason
    assert pick.standing is Standing.RULED_OUT


def test_assumes_what_we_do_not_know_and_the_actor_cannot_bring_about(tmp_path):
    agent = depot(tmp_path, "beliefs: {(key-in yard): {kind: open}}\nactors: {ann: }")
    about(agent, "tell", "ann", "(not (key-in office))")
    answer = about(agent, "predict", "ann", "(has-key)")
    assert answer.steps == ("(go hall yard)", "(take-key yard)")
    assert "unknown holds: (key-in yard)" in answer.reason


def test_finds_how_far_an_expected_plan_got(tmp_path):
    agent = depot(tmp_path, "actors: {ann: {wants: (open store)}}")
    assert len(about(agent, "predict", "ann").steps) == 4
    agent.consult(Tell("(at office) (not (at hall)) (has-key) (not (key-in office))"))
    standings = [finding.standing for finding in about(agent, "explain", "ann").findings]
    assert standings == [Standing.DONE, Standing.DONE, Standing.FAILED, Standing.RULED_OUT]


def test_what_was_told_survives_a_restart_and_goes_with_its_objects(tmp_path):
    spec = load_agent(write_agent(tmp_path, DOMAIN, AGENT + "actors: {bob: {believes: (signed)}}"))
    first = Agent(spec, storage=tmp_path / "kept")
    about(first, "tell", "john/mary", "(in rag hall) (open store)")
    about(first, "want", "john", "(clean yard)")
    about(first, "retract", "bob", "(signed)")
    first.close()
    second = Agent(spec, storage=tmp_path / "kept")
    assert about(second, "view", "john/mary").facts == ("(in rag hall)", "(open store)")
    assert about(second, "view", "john").goal == "(clean yard)"
    assert not thinks(second, "bob", "(signed)")
    second.consult(ChangeObjects(remove="rag yard"))
    assert about(second, "view", "john/mary").facts == ("(open store)",)
    assert about(second, "view", "john").goal == ""
    second.close()


def test_the_number_of_views_is_bounded(tmp_path):
    agent = depot(tmp_path)
    answers = [agent.about(Verb.OBSERVE, f"walker{n}", "(sign)") for n in range(65)]
    assert [answer.done for answer in answers] == [True] * 64 + [False]
    about(agent, "forget", "walker0")
    watch(agent, "sign")


@pytest.mark.parametrize(
    ("entry", "complaint"),
    [
        ("ann: {believes: (opn hall)}", "did you mean 'open'"),
        ("ann: {wants: (clean attic)}", "attic"),
        ("ann: {can: [swep]}", "did you mean 'sweep'"),
        ("ann: {domain: none.pddl}", "there is no file"),
        ("ann: {due: {within: soon}}", "expected a time"),
        ("ann smith: {}", "expected a name"),
    ],
)
def test_a_fault_in_an_actor_is_reported_with_its_place(tmp_path, entry, complaint):
    with pytest.raises(InputError, match=rf"agent.yaml:\d+:\d+: .*{complaint}"):
        depot(tmp_path, f"actors:\n  {entry}")
