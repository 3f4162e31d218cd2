def test_an_english_request_moves_the_robot(graph):
    graph.up("blocks_world", "--world", "gazebo", "--seed", 2)
    assert graph.ask("say", "Pile A on B on C.").endswith("Done.\n")
    assert {("on", "a", "b"), ("on", "b", "c"), ("ontable", "c")}.issubset(graph.world_facts())
