"""Diagnosis on the real nodes, with the rigged built-in world."""

import shutil

from waiting import listen, until

from bdi_agent.events.diagnosis import Diagnosis
from bdi_agent.model.declared.causes import Cause
from bdi_agent.nodes import topics
from bdi_agent.nodes.base.wire import from_message
from benchmarks.rigged_worlds import DOMAINS

RIGGING = """
simulation:
  domain: no-scanner.pddl
  faults: [{action: take, times: 1}]
  facts: (free) (open hall) (open lab)
"""


def test_a_diagnosis_is_narrated_and_published_and_its_distrust_can_be_queried(graph, tmp_path):
    folder = shutil.copytree(DOMAINS / "courier", tmp_path / "courier")
    with (folder / "agent.yaml").open("a") as file:
        file.write(RIGGING)
    graph.up(folder)
    with graph.client() as client:
        heard = listen(client, "deliberation", topics.DIAGNOSES.message_type, topics.DIAGNOSES.name)
        said = graph.ask("goal", "(scanned mail)")
        assert "(scan mail): " in said.partition("diagnosed")[2]
        assert {("scanned", "mail"), ("carrying", "mail")} <= set(client.world_facts())
        until(client, lambda: len(heard) >= 2)
        first, second = (from_message(message, Diagnosis) for message in heard)
        assert first.explanations[0].cause is Cause.FAULTY_CAUSALITY, said
        assert second.looked == ("(look lab)",), said
        assert second.explanations[0].cause is Cause.MOTOR_SLIP, said
        assert [avoided.subject for avoided in client.avoided()] == ["(scan mail)"]
