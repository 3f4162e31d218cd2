"""The names on the graph. All are relative, so that a namespace moves them together."""

from typing import Any, NamedTuple

from rclpy.qos import DurabilityPolicy, QoSProfile
from std_msgs.msg import Empty

from bdi_agent import msg
from bdi_agent.events import beliefs, diagnosis, execution, goals, skills


class Topic(NamedTuple):
    name: str
    message_type: Any
    event_type: type
    qos: Any


_RELIABLE = QoSProfile(depth=1000)
# A late listener gets the recent past, so nothing falls between a snapshot and its subscription.
_REMEMBERED = QoSProfile(depth=100, durability=DurabilityPolicy.TRANSIENT_LOCAL)
LATCHED = QoSProfile(depth=1, durability=DurabilityPolicy.TRANSIENT_LOCAL)

PERCEPTS = Topic("percepts", msg.Percept, beliefs.Percept, _RELIABLE)
EFFECTS = Topic("beliefs/effects", msg.Effects, beliefs.Effects, _RELIABLE)
BELIEF_CHANGES = Topic("beliefs/changes", msg.BeliefChanges, beliefs.BeliefChanges, _REMEMBERED)
GIVEN_UP = Topic("beliefs/given_up", msg.GivenUp, beliefs.GivenUp, _RELIABLE)
COMMANDS = Topic("execution/commands", msg.Command, execution.Command, _RELIABLE)
PROGRESS = Topic("execution/progress", msg.Progress, execution.Progress, _RELIABLE)
RAISED_GOALS = Topic("intentions/raised", msg.Submit, goals.Submit, _RELIABLE)
ADOPTED = Topic("intentions/adopted", msg.Submit, goals.Adopted, _RELIABLE)
LATEST = Topic("beliefs/latest", msg.Revision, beliefs.Latest, LATCHED)
LOOK_AGAIN = Topic("percepts/wanted", Empty, beliefs.LookAgain, QoSProfile(depth=1))
NOTICES = Topic("intentions/notices", msg.Notice, goals.Notice, _RELIABLE)
DIAGNOSES = Topic("intentions/diagnoses", msg.Diagnosis, diagnosis.Diagnosis, _RELIABLE)
CONCLUSIONS = Topic("intentions/conclusions", msg.Conclusion, goals.Conclusion, _RELIABLE)
HALT = Topic("halt", msg.Halt, skills.Halt, LATCHED)

HEARTBEAT = "execution/heartbeat"

ACHIEVE = "achieve"
PLAN = "plan"
FROM_DELIBERATION = "deliberation-"
"""Starts the key of its requests for plans. Next comes a name for its process, then a number."""
IN_BACKGROUND = "background-"
"""Starts the key of a request for a plan that gives way to the others."""
SKILL = "skill"

GET_BELIEFS = "beliefs/get"
TELL = "beliefs/tell"
ASK = "beliefs/ask"
WHY = "beliefs/why"
CHANGE_OBJECTS = "beliefs/objects"
GET_INTENTIONS = "intentions/get"
GET_AVOIDED = "intentions/avoided"
READ_TRACE = "trace/read"
CANCEL_GOAL = "intentions/cancel"
STEER = "intentions/steer"
TEACH = "beliefs/teach"
STOP = "stop"
SET_STOP = "stop/set"
RELOAD = "reload"
RELOADED = "reloaded"
WORLD_FACTS = "world/facts"
DISTURB = "world/disturb"
