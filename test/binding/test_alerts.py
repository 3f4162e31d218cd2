"""Which events of a whole agent become alerts, and what an error teaches it."""

from bdi_agent.binding.alerts import alert_for
from bdi_agent.events.beliefs import Ask, Percept
from bdi_agent.events.goals import Conclusion, Notice, Submit
from bdi_agent.events.skills import SkillEnded, SkillOutcome, StartSkill
from bdi_agent.model.declared.wishes import Wish
from bdi_agent.model.facts import Assignment
from bdi_agent.simulation.world import World

from missions import agent_mission

DOMAIN = """(define (domain d) (:predicates (open) (inside))
  (:action enter :parameters () :precondition (open) :effect (inside)))"""


def alerts(mission):
    return [alert for alert in map(alert_for, mission.of_type(Notice | Conclusion)) if alert]


def test_a_goal_with_no_way_on_is_stuck_and_then_failed(tmp_path):
    mission = agent_mission(tmp_path, DOMAIN, "beliefs: {(open): {topic: t, type: a/B}}")
    mission.send(Submit("g", Wish("(inside)")))
    mission.run_for(3600)
    assert [(alert.event, alert.id) for alert in alerts(mission)] == [
        ("stuck", "g"),
        ("failed", "g"),
    ]


def test_an_outcome_that_nothing_can_sense_needs_help(tmp_path):
    class Forgetful(World):
        def handle(self, event, now):
            if isinstance(event, StartSkill):
                return [SkillEnded(event.attempt, SkillOutcome.UNKNOWN)]
            return super().handle(event, now)

    mission = agent_mission(tmp_path, DOMAIN, "facts: (open)", world=Forgetful)
    mission.send(Submit("g", Wish("(inside)")))
    mission.run_for(60)
    (alert,) = alerts(mission)
    assert alert.event == "needs-help"
    assert 'bdi tell "(inside)"' in alert.text


def test_an_errors_belief_lasts_its_own_time_though_the_sensors_go_stale_sooner(tmp_path):
    door = "beliefs: {(open): {topic: t, type: a/B, stale: 10s, assume: true}}"
    mission = agent_mission(tmp_path, DOMAIN, door)
    mission.send(Percept((Assignment(("open",), False),), lasts=300))
    mission.run_for(290)
    assert mission.consult(Ask("(open)")).value is False
    mission.run_for(20)
    assert mission.consult(Ask("(open)")).value is True
