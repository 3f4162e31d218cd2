"""The treasure hunt in Gazebo, judged by the simulator's true poses."""

from bdi_agent.srv import Disturb
from nav_msgs.msg import Odometry

from bdi_agent.cli.missions import mission_for
from bdi_agent.model.agent_file import load_agent
from bdi_agent.model.declared.wishes import Wish
from bdi_agent.nodes.robot.messages import base_state, pose_of
from bdi_agent.nodes.robot_topics import GAME_MASTER
from bdi_agent.robot.geometry import Point
from bdi_agent.robot.places import stance_of
from bdi_agent.robot.profile import profile_of
from bdi_agent.simulation.secrets import starting_facts
from bdi_agent.tasks.treasure.solids import CART
from bdi_agent.tasks.treasure.stage import Stage

AGENT = load_agent("treasure_hunt")
PROFILE = profile_of(AGENT)
# With this seed, a sign misleads, and the site that the map rings is empty.
SEED = 0
WALL_SECONDS = 60


def test_the_hunt_brings_the_treasure_home_round_carts_that_are_on_no_map(graph):
    graph.up("treasure_hunt", "--world", "gazebo", "--seed", SEED)
    with graph.client() as client:
        trail, cubes = [], {}
        subscribe = client.node.create_subscription
        subscribe(Odometry, "odom", lambda m: trail.append(base_state(m).stance.point), 100)
        subscribe(Odometry, "world/true_poses", lambda m: cubes.update({m.child_frame_id: m}), 10)

        master = client.node.create_client(Disturb, GAME_MASTER)
        assert client.wait(master.service_is_ready, WALL_SECONDS)
        from_afar = master.call_async(Disturb.Request(call=["ask", "sears", "map"]))
        assert client.wait(from_afar.done, WALL_SECONDS)
        assert from_afar.result().reason == "(at sears) is false"
        believed = {belief.fact for belief in client.beliefs().beliefs if belief.value is True}
        assert not any(fact[0] in ("sells", "treasure-at") for fact in believed)
        signs = {fact for fact in believed if fact[0] == "sign"}
        assert signs == {fact for fact in starting_facts(AGENT, SEED) if fact[0] == "sign"}

        hunt = Wish(mission_for(AGENT, None).text, timeout=240)
        conclusion = client.conclusion(client.submit(hunt))
        facts = set(client.world_facts())

    assert facts >= {("have", "treasure"), ("at", "home"), ("have", "shovel")}, conclusion
    assert sum(fact[0] == "dug" for fact in facts) > 1
    assert ("bumped",) not in facts
    treasure = Point.under(pose_of(cubes["treasure"]).position)
    assert treasure.distance(stance_of(PROFILE, "home").point) < 0.5
    carts = [solid for solid in Stage(AGENT, PROFILE, SEED).solids if solid.name == CART]
    nearest = min(cart.distance(point) for cart in carts for point in trail)
    assert PROFILE.base.radius < nearest < 0.5
    assert "the same decisions" in graph.ask("replay", "latest")
