"""The trace through the graph, for clients on other computers."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

from bdi_agent.nodes import topics
from bdi_agent.nodes.base.wire import from_message
from bdi_agent.records.pieces import Bookmark, Piece, next_piece
from bdi_agent.srv import ReadTrace

if TYPE_CHECKING:
    from bdi_agent.nodes.base.shell import Shell
    from bdi_agent.nodes.clients.agent import AgentClient


def serve_trace(node: "Shell", folder: Path) -> None:
    def answer(request: Any) -> Piece:
        return next_piece(folder, from_message(request, Bookmark), node.now())

    node.serve(ReadTrace, topics.READ_TRACE, answer)


def pieces(client: "AgentClient", mark: Bookmark) -> Iterator[Piece]:
    """All that has been written since the bookmark, and at least one."""
    while True:
        piece = from_message(client.query(ReadTrace, topics.READ_TRACE, **mark._asdict()), Piece)
        yield piece
        if not piece.more:
            return
        mark = piece.after(mark)
