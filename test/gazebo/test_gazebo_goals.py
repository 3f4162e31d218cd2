"""Several goals at once in Gazebo, judged by the simulator's true poses."""

TOWER = {("on", "a", "b"), ("on", "b", "c")}


def test_an_urgent_goal_interrupts_a_tower_which_is_then_finished(graph):
    graph.up("blocks_world", "--world", "gazebo", "--seed", 2)
    with graph.client() as client:
        tower = graph.start("goal", "(and (on a b) (on b c))")
        tower.expect("started (pick-up b)")
        urgent = graph.start("goal", "(on d a)", "--priority", 5)
        tower.expect("suspended")
        assert client.wait(lambda: ("on", "d", "a") in client.world_facts(), 240), urgent.output
        assert not TOWER.issubset(client.world_facts())
        assert (urgent.finish(), tower.finish()) == (0, 0), urgent.output + tower.output
        assert TOWER.issubset(client.world_facts())


def test_a_maintained_tower_is_rebuilt_each_time_it_is_disturbed(graph):
    graph.up("blocks_world", "--world", "gazebo", "--seed", 2)
    tower = graph.start("goal", "(on b d)", "--kind", "maintain")
    with graph.client() as client:
        for time in range(3):
            if time:
                reply = client.disturb(("put-aside", "b"))
                assert reply.done, reply.reason
                assert ("on", "b", "d") not in client.world_facts()
            tower.expect("done (stack b d)")
            tower.expect("nothing to do")
            assert ("on", "b", "d") in client.world_facts(), tower.output
