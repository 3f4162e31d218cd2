"""Commands that stop, pause, resume and reload a running agent, and answer its questions."""

import json
import subprocess
import sys
from argparse import Namespace
from dataclasses import asdict

from bdi_agent.cli.connecting import connection, show_reply, would_enter_sandbox
from bdi_agent.cli.status import CommandError, Status
from bdi_agent.nodes.binding import names


def stop(arguments: Namespace) -> Status:
    # A simulation on this host must not swallow a stop that was meant for the robot.
    argv = [sys.executable, "-m", "bdi_agent.cli", "stop", "--real", "--wait", "5"]
    real = None
    if would_enter_sandbox(arguments.real):
        real = subprocess.Popen(argv, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    with connection(arguments.real, arguments.wait) as agent:
        reply = agent.set_stop(True)
    if not reply.done:
        raise CommandError(Status.NOT_ACHIEVED, reply.reason)
    print("stopped; release it with `bdi resume`", flush=True)
    if real and real.wait() == Status.DONE:
        print("the agent on this shell's own graph is stopped too; `bdi resume --real` releases it")
    return Status.DONE


def pause(arguments: Namespace) -> Status:
    with connection(arguments.real) as agent:
        return show_reply(agent.steer("pause", reason=" ".join(arguments.reason)))


def resume(arguments: Namespace) -> Status:
    if arguments.order and not arguments.id:
        raise CommandError(Status.BAD_INPUT, "name the goal, as `bdi intentions` shows it")
    with connection(arguments.real) as agent:
        status = show_reply(agent.steer(arguments.order or "resume", arguments.id))
        return status if arguments.id else show_reply(agent.set_stop(False))


def reload(arguments: Namespace) -> Status:
    with connection(arguments.real) as agent:
        reply = agent.reload(seconds=60.0)
    if not reply.done:
        print(reply.reason, file=sys.stderr)
        return Status.BAD_INPUT
    print(reply.reason or "reloaded")
    return Status.DONE


def answer(arguments: Namespace) -> Status:
    words = " ".join(arguments.words)
    with connection(arguments.real) as client:
        from bdi_agent.binding.events import AnswerTaken
        from bdi_agent.nodes.base.wire import from_message
        from bdi_agent.srv import Answer

        reply = client.call(Answer, names.ANSWER, answer=words, id=arguments.to)
        taken = from_message(reply, AnswerTaken)
    if arguments.json:
        print(json.dumps([asdict(question) for question in taken.questions]))
    elif not words.strip() or not taken.done:
        for question in taken.questions:
            print(question.line)
        if taken.done and not taken.questions:
            print("no question is open")
    if not taken.done:
        raise CommandError(Status.BAD_INPUT, taken.reason)
    return Status.DONE
