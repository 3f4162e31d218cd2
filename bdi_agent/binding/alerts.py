"""Which of deliberation's news a person should hear of."""

from bdi_agent.binding.events import Alert
from bdi_agent.events.goals import Conclusion, GoalState, Happening, Notice

# How deliberation words the waits that will not end by themselves.
_WAITS = {"for a change": "stuck", "to hear whether": "needs-help"}


def alert_for(news: Notice | Conclusion) -> Alert | None:
    """A step that fails is no news, as long as the agent has more to try."""
    if isinstance(news, Conclusion):
        failed = news.outcome.state is GoalState.FAILED
        return Alert("failed", news.id, f"{news.outcome}: {news.reason}") if failed else None
    for wording, event in _WAITS.items():
        if news.happening is Happening.WAITING and news.text.startswith(wording):
            return Alert(event, news.id, f"waiting {news.text}")
    return None
