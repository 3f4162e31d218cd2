"""The names on the graph that concern other actors."""

from rclpy.qos import QoSProfile

from bdi_agent import msg
from bdi_agent.events import actors
from bdi_agent.nodes.topics import Topic

_RELIABLE = QoSProfile(depth=100)

OBSERVED = Topic("actors/observed", msg.Observed, actors.Observed, _RELIABLE)
APPRAISALS = Topic("actors/appraisals", msg.Appraisal, actors.Appraisal, _RELIABLE)
LET_DOWN = Topic("actors/let_down", msg.LetDown, actors.LetDown, _RELIABLE)
ACCOUNTS = Topic("actors/accounts", msg.Account, actors.Account, _RELIABLE)

ABOUT = "actors/about"
