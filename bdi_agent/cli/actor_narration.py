"""What the agent makes of other actors during a simulation, as lines and as JSON."""

from bdi_agent.cli.narration import say
from bdi_agent.events.actors import Account, Appraisal, Stance
from bdi_agent.model.facts import show


class ActorNarrator:
    def __init__(self) -> None:
        self.report: dict[str, dict[str, object]] = {}
        """The last word on each actor."""

    def take(self, now: float, event: object, quiet: bool) -> None:
        if isinstance(event, Appraisal):
            entry = self.report.setdefault(event.actor, {})
            if not quiet and event.stance != entry.get("stance", Stance.BYSTANDER):
                say(now, "judges", f"{event.actor} is a {event.stance}: {event.reason}")
            entry |= {"stance": event.stance, "goal": event.goal}
        elif isinstance(event, Account) and event.actor:
            if not quiet:
                words = event.reason.replace("\n", "\n" + " " * 22)
                say(now, "concludes" if event.final else "wonders", words)
            self.report.setdefault(event.actor, {})["findings"] = [
                {"step": show(step), "standing": standing, "reason": reason}
                for step, standing, reason, _ in event.findings
            ]
