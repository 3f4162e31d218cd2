"""Waiting for things to happen on a graph, and for its discovery."""

import os
import signal
import time
from contextlib import contextmanager

from graph import PATIENCE


def eventually(test):
    deadline = time.monotonic() + PATIENCE
    while not (found := test()):
        assert time.monotonic() < deadline, "it never came about"
        time.sleep(0.02)
    return found


def until(client, test):
    """As `eventually`, while the client handles its messages."""
    assert client.wait(test, PATIENCE), "it never came about"


@contextmanager
def frozen(graph, node):
    """The node's process waits meanwhile."""
    pid = graph.pid_of(f"bdi_agent.nodes.{node}")
    os.kill(pid, signal.SIGSTOP)
    try:
        yield
    finally:
        os.kill(pid, signal.SIGCONT)


def meet(client, *nodes):
    """Return once these nodes know every publisher, subscription and client made here so far.

    A match on our side says nothing of theirs, and they drop what they send before they know us.
    They learn of us in order, so an answer to a client that is made last proves the rest.
    """
    from rcl_interfaces.srv import ListParameters

    for node in nodes:
        last = client.node.create_client(ListParameters, f"{node}/list_parameters")
        until(client, last.service_is_ready)
        answers = []

        def answered(last=last, answers=answers):
            answers.append(last.call_async(ListParameters.Request()))
            return client.wait(lambda: any(answer.done() for answer in answers), 1)

        eventually(answered)
        client.node.destroy_client(last)


def listen(client, node, kind, topic, qos=100):
    """A list that gets all that this node sends on the topic from now on."""
    heard = []
    client.node.create_subscription(kind, topic, heard.append, qos)
    meet(client, node)
    return heard
