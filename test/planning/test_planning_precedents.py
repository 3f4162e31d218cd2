"""A small search is repeated only if it differs in more than its objects' names."""

from planning_kit import DELIVERY, blocks, request_for, state_of

from bdi_agent.planning.parts.precedents import Precedents


def test_reuses_a_plan_for_a_part_of_the_same_shape():
    precedents = Precedents(state_of(blocks(["ab", "dc"], "")))
    precedents.recall({"a", "b"}, [(("clear", "a"), True)], lambda: [("unstack", "b", "a")])
    recalled = precedents.recall({"c", "d"}, [(("clear", "d"), True)], lambda: None)
    assert recalled == [("unstack", "c", "d")]


def test_searches_again_where_the_facts_or_the_goal_differ():
    precedents = Precedents(state_of(blocks(["ab", "cde"], "")))
    precedents.recall({"a", "b"}, [(("clear", "a"), True)], lambda: [("unstack", "b", "a")])
    assert precedents.recall({"c", "d"}, [(("clear", "c"), True)], lambda: None) is None
    assert precedents.recall({"a", "b"}, [(("holding", "a"), True)], lambda: None) is None


def test_does_not_mistake_one_type_for_another():
    precedents = Precedents(state_of(request_for(DELIVERY, "p - place x - parcel", "", "(and)")))
    precedents.recall({"p"}, [], lambda: [("go", "p", "p")])
    assert precedents.recall({"x"}, [], lambda: None) is None
