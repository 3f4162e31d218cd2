"""Every interface of the running nodes, as the graph lists them, is sent what it should not be."""

from pkgutil import resolve_name

import pytest
from bad_messages import AGENT, DOMAIN, TOO_DEEP, TOO_LONG, TOO_WIDE, bad_messages, sound_messages
from rclpy.action import ActionClient, get_action_server_names_and_types_by_node
from rclpy.qos import DurabilityPolicy, QoSProfile
from waiting import listen, meet

from bdi_agent import msg, srv
from bdi_agent.events.goals import Outcome
from bdi_agent.model.bounds import MOST_GOALS
from bdi_agent.model.declared.wishes import Wish
from bdi_agent.nodes import topics

from graph import PATIENCE, private_graph
from missions import write_agent

NODES = ("perception", "deliberation", "planner", "executor", "actors", "skills")
FLOOD = 1200
BATCH = 500
# It suits a subscription that wants the recent past, and one that does not.
QOS = QoSProfile(depth=FLOOD, durability=DurabilityPolicy.TRANSIENT_LOCAL)
# The graph never says that it is complete, so these are awaited. None may be left out.
SERVICES = """actors/about beliefs/ask beliefs/get beliefs/objects beliefs/teach beliefs/tell
    beliefs/why intentions/avoided intentions/cancel intentions/cases intentions/get
    intentions/steer reload stop/set trace/read world/disturb world/facts"""
ACTIONS = "achieve plan skill"
TOPICS = """actors/accounts actors/appraisals actors/let_down actors/observed beliefs/changes
    beliefs/effects beliefs/latest english/heard execution/commands execution/heartbeat
    execution/progress halt intentions/adopted intentions/conclusions intentions/notices
    intentions/raised percepts percepts/wanted plan/_open reloaded skill/_open stop"""


class Sender:
    def __init__(self, graph, client, running):
        self.graph, self.client, self.running = graph, client, running
        self.node = client.node
        self.sound = sound_messages(client.beliefs())
        self.processes = self.node_processes()
        meet(client, *NODES)

    def node_processes(self):
        """A node that died would be restarted, under another id."""
        return [
            self.graph.pid_of(f"bdi_agent.nodes.{name}") for name in (*NODES[:-1], "builtin_world")
        ]

    def wait(self, until):
        assert self.client.wait(until, PATIENCE), self.running.output[-3000:]

    def offered(self, listing, expected):
        """Each name with its type, less what ROS itself gives every node."""

        def found():
            return {
                name[1:]: kind
                for node in NODES
                for name, (kind, *_) in listing(node, "/")
                if "/_action/" not in name and kind.startswith(("bdi_agent/", "std_"))
            }

        self.wait(lambda: set(NODES) <= set(self.node.get_node_names()))
        self.client.wait(lambda: set(expected.split()) <= set(found()), PATIENCE)
        assert sorted(found()) == expected.split()
        return {name: resolve_name(found()[name].replace("/", ".")) for name in expected.split()}

    def answers(self, futures):
        self.wait(lambda: all(future.done() for future in futures))
        return [future.result() for future in futures]

    def call(self, kind, name, requests):
        service = self.node.create_client(kind, name, qos_profile=QoSProfile(depth=FLOOD))
        self.wait(service.service_is_ready)
        meet(self.client, *NODES)
        answers = self.answers([service.call_async(request) for request in requests])
        self.node.destroy_client(service)
        return answers

    def publish(self, kind, name, messages):
        publisher = self.node.create_publisher(kind, name, QOS)
        self.wait(publisher.get_subscription_count)
        for message in messages:
            publisher.publish(message)
        self.wait(publisher.wait_for_all_acked)

    def pursue(self, kind, name, goals):
        """Each goal's result. One that is still going when the next is due is cancelled."""
        server = ActionClient(self.node, kind, name)
        self.wait(server.server_is_ready)
        meet(self.client, *NODES)
        results = []
        for goal in goals:
            (handle,) = self.answers([server.send_goal_async(goal)])
            result = handle.get_result_async()
            if not self.client.wait(result.done, 0.5):
                handle.cancel_goal_async()
            results.append(self.answers([result])[0].result)
        server.destroy()
        return results

    def check_a_mission_finishes(self, room):
        """Some of what was sent made sense, and may have stopped the robot or raised goals."""
        self.client.cancel("")
        self.graph.ask("resume")
        conclusion = self.client.conclusion(
            self.client.submit(Wish(f"(at {room})", timeout=PATIENCE))
        )
        assert self.client.world_facts().get(("at", room)), conclusion
        assert self.node_processes() == self.processes, self.running.output[-3000:]
        assert "Traceback" not in self.running.output, self.running.output[-3000:]


@pytest.fixture(scope="module")
def sender(tmp_path_factory):
    home = tmp_path_factory.mktemp("bad_messages")
    with private_graph(home) as graph:
        running = graph.up(write_agent(home / "post", DOMAIN, AGENT), "--action-time", "0.01")
        with graph.client() as client:
            yield Sender(graph, client, running)


def test_every_service_answers_bad_requests(sender):
    services = sender.offered(sender.node.get_service_names_and_types_by_node, SERVICES)
    for name, service in services.items():
        requests = [request for _, request in bad_messages(service.Request, sender.sound)]
        for answer in sender.call(service, name, requests):
            assert getattr(answer, "done", True) or answer.reason, name
    sender.check_a_mission_finishes("lab")


def test_every_action_ends_bad_goals(sender):
    def servers(node, namespace):
        return get_action_server_names_and_types_by_node(sender.node, node, namespace)

    actions = sender.offered(servers, ACTIONS)
    for name, action in actions.items():
        goals = [goal for _, goal in bad_messages(action.Goal, sender.sound)]
        results = sender.pursue(action, name, goals)
        assert any(result.reason for result in results), name
        assert not [result.reason for result in results if "crashed" in result.reason]
    sender.check_a_mission_finishes("office")


def test_every_topic_takes_bad_messages(sender):
    heard = sender.offered(sender.node.get_subscriber_names_and_types_by_node, TOPICS)
    for name, message in heard.items():
        spoilt = [each for _, each in bad_messages(message, sender.sound)]
        sender.publish(message, name, spoilt)
    sender.check_a_mission_finishes("hall")


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (TOO_LONG, "over the limit of 1,000,000 characters"),
        (TOO_DEEP, "nested more than 100 deep"),
        (TOO_WIDE, "over the limit of 10,000,000 combinations"),
    ],
    ids=["long", "deep", "wide"],
)
def test_a_request_past_a_limit_is_refused_by_name(sender, text, reason):
    assert reason in sender.client.ask(text).reason
    conclusion = sender.client.conclusion(sender.client.submit(text))
    assert conclusion.outcome is Outcome.INVALID
    assert reason in conclusion.reason


def test_floods_are_answered_and_the_goals_held_stay_bounded(sender):
    told = [srv.Tell.Request(facts=f"(= (level) {number})") for number in range(FLOOD)]
    for answer in sender.call(srv.Tell, topics.TELL, told):
        assert answer.done or "requests a second" in answer.reason
    sender.publish(msg.Percept, topics.PERCEPTS.name, [sender.sound[msg.Percept]] * FLOOD)

    refused = listen(sender.client, "deliberation", msg.Conclusion, topics.CONCLUSIONS.name, FLOOD)
    wish = msg.Wish(goal="(< (level) -5)", kind="await")
    # In batches, since a topic drops what its queue cannot hold.
    for sent in range(0, MOST_GOALS + 1, BATCH):
        sender.wait(lambda sent=sent: len(sender.client.intentions()) >= sent)
        goals = [msg.Submit(id=f"flood-{sent + at}", wish=wish) for at in range(BATCH)]
        sender.publish(msg.Submit, topics.RAISED_GOALS.name, goals)
    sender.wait(lambda: any(f"{MOST_GOALS:,} goals" in conclusion.reason for conclusion in refused))
    held = [goal for goal in sender.client.intentions() if goal.state == "waiting"]
    assert len(held) == MOST_GOALS
    sender.check_a_mission_finishes("lab")
