"""The four nodes in one process, which needs half the memory. They then live and die together."""

from bdi_agent.nodes.base.spinning import run
from bdi_agent.nodes.deliberation import DeliberationNode
from bdi_agent.nodes.executor import ExecutorNode
from bdi_agent.nodes.perception import PerceptionNode
from bdi_agent.nodes.planner import PlannerNode


def main() -> int:
    return run(PlannerNode, PerceptionNode, DeliberationNode, ExecutorNode)


if __name__ == "__main__":
    raise SystemExit(main())
