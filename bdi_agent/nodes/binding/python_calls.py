"""Runs users' functions and behaviours, each on a thread of its own."""

import inspect
import threading
import traceback
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any

import rclpy
from rclpy.executors import SingleThreadedExecutor

from bdi_agent.binding.events import StartCall
from bdi_agent.events.skills import SkillOutcome
from bdi_agent.model.declared.bindings import Call
from bdi_agent.model.errors import InputError
from bdi_agent.model.formulas import Binding
from bdi_agent.nodes.binding.interfaces import fault_at
from bdi_agent.nodes.binding.outlets import Outlets
from bdi_agent.nodes.binding.performer import Workbench
from bdi_agent.nodes.binding.skill_handle import Cancelled, Failed, SkillHandle, printable

_TICK_PERIOD = 0.05


class PythonCalls:
    def __init__(self, bench: Workbench, outlets: Outlets, code: Callable[[Call], Any]) -> None:
        self._bench = bench
        self._outlets = outlets
        self._code = code
        self._handles: dict[str, SkillHandle] = {}
        self._users_node = cache(self._start_users_node)

    def prepare(self, call: Call, binding: Binding) -> None:
        code, keywords = self._code(call), self._bench.trial(binding).plain(call.fields, call.where)
        if _is_behaviour(code):
            return
        try:
            arguments, keywords = _arguments(code, None, call.signature, keywords)
            inspect.signature(code).bind(*arguments, **keywords)
        except (TypeError, ValueError) as error:
            usual = ", ".join(("skill", *(term.lstrip("?") for term in call.signature[1:])))
            advice = "give them under `with`" if inspect.isclass(code) else f"it gets ({usual})"
            raise fault_at(call.where, f"the skill cannot be called: {error}; {advice}") from None

    def faults(self, call: Call, binding: Binding) -> Iterator[str]:
        return iter(())

    def start(self, start: StartCall) -> None:
        code = self._code(start.call)
        keywords = self._bench.filler(start.binding).plain(start.call.fields, start.call.where)
        handle = SkillHandle(self._bench, self._outlets, start, self._users_node)
        self._handles[start.attempt] = handle
        arguments = code, handle, start, keywords
        threading.Thread(target=self._run, args=arguments, daemon=True).start()

    def stop(self, attempt: str) -> None:
        """A thread cannot be killed, so its stop is confirmed only when it returns."""
        if handle := self._handles.get(attempt):
            handle.cancel()
            self._outlets.close(attempt)

    def _run(
        self, code: Any, handle: SkillHandle, start: StartCall, keywords: Mapping[str, Any]
    ) -> None:
        outcome, reason, codes = SkillOutcome.FAILED, "", []
        try:
            _perform(code, handle, start, keywords)
            # A loop on `cancelled` just returns, with its work half done.
            outcome = SkillOutcome.STOPPED if handle.cancelled else SkillOutcome.SUCCEEDED
        except Cancelled:
            outcome = SkillOutcome.STOPPED
        except (Failed, InputError) as error:
            reason = printable(error)
            codes = [reason]
        except BaseException as error:  # Even SystemExit ends only this attempt.
            reason = printable(f"the skill raised {error!r}{_origin(error, code)}")
            codes = [type(error).__name__]
            _log_traceback(self._bench.node)
        handle.cancel()  # Whatever it has left running may command nothing more.
        self._bench.soon(lambda: self._handles.pop(start.attempt))
        self._bench.end(start, outcome, reason, *codes)

    def _start_users_node(self) -> Any:
        ours = self._bench.node
        clock = ours.get_parameter("use_sim_time")
        node = rclpy.create_node(
            "user_skills",
            cli_args=["--ros-args", "-r", "__node:=user_skills"],
            namespace=ours.get_namespace(),
            parameter_overrides=[clock],
        )
        threading.Thread(target=_spin, args=(node,), daemon=True).start()
        return node


def _spin(node: Any) -> None:
    executor = SingleThreadedExecutor()
    executor.add_node(node)
    while rclpy.ok():
        try:
            executor.spin_once()
        except Exception:  # A user's callback may raise anything.
            if rclpy.ok():
                _log_traceback(node)


def _log_traceback(node: Any) -> None:
    """Line by line, since `bdi up` shows only lines that are logged as trouble."""
    for line in traceback.format_exc().splitlines():
        node.get_logger().error(printable(line))


def _origin(error: BaseException, code: Any) -> str:
    """The last line that ran in the module of the user's code."""
    module = getattr(code, "__module__", None)
    places = [
        f" at {Path(frame.f_code.co_filename).name}:{line}"
        for frame, line in traceback.walk_tb(error.__traceback__)
        if frame.f_globals.get("__name__") == module
    ]
    return places[-1] if places else ""


def _is_behaviour(thing: Any) -> bool:
    """By its methods, so that skills that use no py_trees do not load it."""
    return hasattr(thing, "tick_once") and not inspect.isclass(thing)


def _arguments(
    code: Any, handle: SkillHandle | None, signature: tuple[str, ...], keywords: Mapping[str, Any]
) -> tuple[tuple[Any, ...], Mapping[str, Any]]:
    """A function gets the action's arguments. A class gets only what it has a parameter for."""
    if not inspect.isclass(code):
        return (handle, *signature[1:]), keywords
    offered = {"name": " ".join(signature), "skill": handle}
    wanted = inspect.signature(code).parameters
    return (), {**{key: offered[key] for key in offered if key in wanted}, **keywords}


def _perform(code: Any, handle: SkillHandle, start: StartCall, keywords: Mapping[str, Any]) -> None:
    result = code
    if not _is_behaviour(code):
        arguments, keywords = _arguments(code, handle, start.signature, keywords)
        result = code(*arguments, **keywords)
    if _is_behaviour(result):
        _tick(result, handle)
    elif inspect.iscoroutine(result) or inspect.isgenerator(result):
        result.close()
        handle.fail("the skill did not run: write it without `async`, and return no generator")
    elif result is not None and not result and not handle.cancelled:
        handle.fail(f"the skill returned {result!r}")


def _tick(root: Any, handle: SkillHandle) -> None:
    from py_trees.common import Status

    said = ""
    try:
        node = handle.node
        for behaviour in root.iterate():
            behaviour.setup(node=node)
        while not handle.cancelled:
            root.tick_once()
            tip = root.tip() or root
            if root.status is Status.SUCCESS:
                return
            if root.status is not Status.RUNNING:
                handle.fail(tip.feedback_message or f"the behaviour '{tip.name}' failed")
            if tip.feedback_message != said:
                handle.feedback(said := tip.feedback_message)
            handle.sleep(_TICK_PERIOD)
    finally:
        if root.status is Status.RUNNING:
            root.stop(Status.INVALID)
        for behaviour in root.iterate():
            behaviour.shutdown()
