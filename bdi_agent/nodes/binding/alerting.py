"""Publishes what a person should know of."""

from bdi_agent import msg
from bdi_agent.binding.alerts import alert_for
from bdi_agent.binding.events import Alert
from bdi_agent.events.goals import Conclusion, Notice
from bdi_agent.model.declared.bindings import Bindings
from bdi_agent.nodes import topics
from bdi_agent.nodes.base.shell import Shell
from bdi_agent.nodes.base.wire import to_message

_DEPTH = 100


class Alerting:
    def __init__(self, node: Shell, bindings: Bindings) -> None:
        self._events = bindings.alert_events
        self._publisher = node.create_publisher(msg.Alert, bindings.alert_topic, _DEPTH)
        if self._events:
            node.listen(topics.NOTICES, self._hear)
            node.listen(topics.CONCLUSIONS, self._hear)

    def publish(self, alert: Alert) -> None:
        if alert.event in self._events:
            self._publisher.publish(to_message(alert, msg.Alert))

    def _hear(self, news: Notice | Conclusion) -> None:
        if alert := alert_for(news):
            self.publish(alert)
