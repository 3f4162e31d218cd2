"""Commands that stop, pause, resume and reload a running agent."""

import subprocess
import sys
from argparse import Namespace

from bdi_agent.cli.connecting import answer, connection, would_enter_sandbox
from bdi_agent.cli.status import CommandError, Status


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
        return answer(agent.steer("pause", reason=" ".join(arguments.reason)))


def resume(arguments: Namespace) -> Status:
    if arguments.order and not arguments.id:
        raise CommandError(Status.BAD_INPUT, "name the goal, as `bdi intentions` shows it")
    with connection(arguments.real) as agent:
        status = answer(agent.steer(arguments.order or "resume", arguments.id))
        return status if arguments.id else answer(agent.set_stop(False))


def reload(arguments: Namespace) -> Status:
    with connection(arguments.real) as agent:
        reply = agent.reload(seconds=60.0)
    if not reply.done:
        print(reply.reason, file=sys.stderr)
        return Status.BAD_INPUT
    print(reply.reason or "reloaded")
    return Status.DONE
