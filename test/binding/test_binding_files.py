"""What `bdi check` makes of bindings. None of it needs ROS."""

import subprocess
import sys

import pytest

from bdi_agent.cli.main import main
from bdi_agent.model.agent_file import load_agent
from bdi_agent.model.errors import InputError

DOMAIN = """(define (domain d) (:types place door)
  (:predicates (open ?d - door) (docked) (near ?p - place)) (:functions (battery))
  (:action drive :parameters (?a ?b - place))
  (:action pass :parameters (?d - door ?a ?b - place))
  (:action dock :parameters (?p - place)))"""
HEAD = "domain: domain.pddl\nobjects: {place: [hall], door: [front]}\n"
CALL = "action: go, type: my_msgs/Go"


@pytest.fixture
def load(tmp_path):
    def load(text):
        (tmp_path / "domain.pddl").write_text(DOMAIN)
        (tmp_path / "agent.yaml").write_text(HEAD + text)
        return load_agent(tmp_path)

    return load


@pytest.mark.parametrize(
    ("entry", "at", "message"),
    [
        ("drive: {action: go}", "action", "add the action's `type`"),
        ("drive: {action: go, type: Go}", "Go}", "as PACKAGE/Name"),
        ("drive: {action: go, type: my_msgs/srv/Go}", "my_", "PACKAGE/action/Name"),
        ("drive: {action: go-there, type: my_msgs/Go}", "go-", "is no ROS name"),
        (f"drive: {{{CALL}, service: s}}", "service", "either `action` or `service`"),
        (f"drive: {{{CALL}, request: {{a: 1}}}}", "request", "write `goal`"),
        (f"drive: {{{CALL}, goal: {{a: (pose ?c)}}}}", "?c", "unknown variable '?c'"),
        (f"drive: {{{CALL}, goal: {{a: to ?c now}}}}", "?c", "unknown variable '?c'"),
        (f"drive: {{{CALL}, goal: {{a: (batery)}}}}", "(bat", "did you mean 'battery'"),
        (f"drive: {{{CALL}, goal: {{a: (may-go ?a)}}}}", "(may", "(text (may-go ?a))"),
        (f"drive: {{{CALL}, goal: {{a(): 1}}}}", "a()", "expected a field"),
        (f"drive: {{{CALL}, success: {{equals: 1}}}}", "success", "name the `field`"),
        (f"drive: {{{CALL}, success: [{{field: a}}, {{equals: 1}}]}}", "success", "`field`"),
        (f"drive: {{{CALL}, may_abort: true}}", "may_", "add `success`"),
        (f"drive: {{{CALL}, on_error: {{5: {{believe: (or)}}}}}}", "(or", "expected a stored fact"),
        ("drive: {topic: t, type: a/B, every: 1s}", "every", "add `wait` or `until`"),
        ("drive: {until: (opn front)}", "opn", "did you mean 'open'"),
        ("drive: {answers: {yes: (docked)}}", "answers", "add `ask`"),
        ("drive: {skill: print('x')}", "print", "expected a dotted name"),
        ("drive: {like: (drive ?a ?b)}", "(drive", "only like each other"),
        ("drive: {like: (fly ?a)}", "(fly", "unknown bound action 'fly'"),
        ("drive: {wait: 1s, uses: ?c}", "uses", "unknown variable '?c'"),
        ("(drive ?a ?a): {wait: 1s}", "(drive", "each only once"),
        ("(docked): {topic: t}", "topic", "add the topic's `type`"),
        ("(docked): {type: a/B}", "type", "needs a `topic`"),
        ("(docked): {field: x}", "field", "needs a `topic`"),
        ("(docked): {topic: t, type: a/B, hysteresis: 1}", "topic", "needs a threshold"),
        ("(docked): {topic: t, type: a/B, above: 2, below: 1}", "topic", "nothing is both"),
        ("(docked): {topic: t, type: a/B, above: nan}", "nan", "finite number"),
        ("(battery): {topic: t, type: a/B, below: 1}", "topic", "a function takes"),
        ("(battery): {topic: t, type: a/B, hold: 1s}", "hold", "only for facts"),
        ("(open ?d): {topic: t, type: a/B}", "topic", "nothing tells one ?d from another"),
    ],
)
def test_a_fault_is_reported_at_its_place(load, entry, at, message):
    section = "actions" if "drive" in entry.partition(":")[0] else "beliefs"
    with pytest.raises(InputError) as raised:
        load(f"{section}:\n  {entry}\n")
    (fault,) = raised.value.faults
    assert message in fault.message
    assert (fault.line, fault.column) == (4, 3 + entry.rindex(at))


def test_a_profile_binds_what_the_domain_has_and_the_agent_file_overrides_it(load):
    agent = load(
        "robot: turtlebot4\n"
        "beliefs: {(battery): {topic: power, stale: 5s}}\n"
        "actions:\n"
        "  drive: {action: /base/navigate_to_pose, timeout: 1min}\n"
        "  (pass ?door ?x ?y): {like: (drive ?y ?x), uses: ?door}\n"
    )
    calls = agent.bindings.calls
    # The profile's (dock) has no argument, so it is another action.
    assert set(calls) == {"drive", "pass"}
    assert calls["pass"].name.filled({}) == "/base/navigate_to_pose"
    assert calls["pass"].type == "nav2_msgs/action/NavigateToPose"
    assert [calls[name].fields.slots[0].value.term for name in calls] == ["?b", "?a"]
    assert agent.model.settings_of("pass").timeout == 60
    assert agent.model.resources(("pass", "front", "hall", "hall")) == ("front",)
    feeds = {feed.pattern[0]: feed for feed in agent.bindings.feeds}
    assert (feeds["battery"].topic.filled({}), feeds["battery"].reading.scale) == ("power", 100)
    assert agent.model.is_sensed(("docked",))
    assert agent.model.knowledge.settings_of(("battery",)).stale == 5


def test_another_way_to_do_an_action_keeps_nothing_of_the_profiles_call(load):
    agent = load("robot: nav2\nactions: {drive: {wait: 1s}, pass: {like: (go ?b), delegate: d}}")
    assert set(agent.bindings.calls) == {"pass"}
    assert not agent.bindings.calls["pass"].fields.slots


def test_a_belief_of_the_profile_can_be_declined(load):
    agent = load("robot: turtlebot4\nbeliefs: {(docked): {kind: closed}}")
    assert [feed.pattern for feed in agent.bindings.feeds] == [("battery",)]
    assert not agent.model.is_open(("docked",))


def test_init_writes_an_agent_that_works_and_overwrites_nothing(tmp_path, capsys):
    folder = tmp_path / "My Robot"
    assert main(["init", str(folder)]) == 0
    assert main(["simulate", str(folder)]) == 0
    assert "(put mail charger)" in capsys.readouterr().out
    assert "<name>my_robot</name>" in (folder / "package.xml").read_text()
    (folder / "agent.yaml").write_text("mine")
    assert main(["init", str(folder)]) == 2
    assert (folder / "agent.yaml").read_text() == "mine"
    assert main(["init", str(tmp_path / "other"), "--robot", "turtlebot"]) == 2
    assert not (tmp_path / "other").exists()


def test_checking_loads_neither_ros_nor_the_users_code(load, tmp_path):
    (tmp_path / "mine.py").write_text("raise SystemExit(9)")
    load("robot: turtlebot4\nactions: {dock: {skill: mine.dock}}")
    code = "import sys; from bdi_agent.cli.main import main; sys.modules['rclpy'] = None; "
    argv = [sys.executable, "-c", f"{code}sys.exit(main(sys.argv[1:]))", "check", tmp_path]
    assert subprocess.run(argv).returncode == 0
