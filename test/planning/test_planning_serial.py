from missions import agent_mission

MATCH = """(define (domain cellar) (:predicates (unused) (light) (mended) (swept) (broom))
  (:durative-action strike :duration (= ?duration 5) :condition (at start (unused))
    :effect (and (at start (not (unused))) (at start (light)) (at end (not (light)))))
  (:durative-action mend :duration (= ?duration 2) :condition (over all (light))
    :effect (at end (mended)))
  (:durative-action sweep :duration (= ?duration 2) :condition (over all (broom))
    :effect (and (at start (broom)) (at end (not (broom))) (at end (swept)))))"""


def test_a_robot_that_does_one_thing_at_a_time_meets_an_actions_own_conditions(tmp_path):
    mission = agent_mission(tmp_path, MATCH, "facts: (unused)")
    mission.achieve("(and (swept) (not (broom)))")
    assert mission.deeds() == ["sweep"]
    assert "must overlap" in mission.achieve("(mended)").reason
    assert not mission.shows("(mended)")
