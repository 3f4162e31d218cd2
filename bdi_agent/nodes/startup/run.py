"""One launch: its claim on a robot or a sandbox, and the folders that its nodes write in."""

import fcntl
import os
import shutil
import tempfile
import time
from collections.abc import Mapping
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

from bdi_agent.model.agent_spec import AgentSpec
from bdi_agent.model.errors import Fault, InputError
from bdi_agent.nodes.startup import sandbox
from bdi_agent.nodes.startup.home import LATEST, home_of, traces_of
from bdi_agent.perception.given import newly_given, written

_TRACES_KEPT = 5


@dataclass(frozen=True)
class Setup:
    agent: AgentSpec
    world: str = "builtin"
    seed: int = 0
    window: bool = False
    disturb: float = 0.0
    action_time: float = 1.0
    namespace: str = "/"
    use_sim_time: bool = False
    planner: bool = True
    """False if the planner runs elsewhere."""
    one_process: bool = False
    """The four nodes share one."""
    rviz: bool = False
    demo: bool = False
    """It neither reads nor changes what other launches have kept."""
    clean: bool = False
    """What earlier launches kept is set aside."""


class Run(ExitStack):
    """Close it once its processes have ended."""

    def __init__(self, setup: Setup, environment: Mapping[str, str]) -> None:
        super().__init__()
        self.setup = setup
        self.remarks: list[str] = []
        """For the person who launches it: what has become of what was kept."""
        self.id = f"{time.strftime('%Y-%m-%d_%H-%M-%S')}_{os.getpid()}"
        on_robot = setup.world == "robot"
        self.environment = dict(environment) if on_robot else sandbox.sandboxed(environment)
        self._home = home_of(setup.namespace, self.environment)
        try:
            if not on_robot:
                number = sandbox.sandbox_number(environment)
                self.enter_context(sandbox.claim(number, setup.namespace))
            self._claim_home()
            self.scratch = Path(self.enter_context(tempfile.TemporaryDirectory(prefix="bdi_")))
            self.storage = self._find_storage()
            self.trace = self._new_trace()
        except OSError as error:
            self.close()
            raise InputError(Fault(str(error.filename), 0, 0, str(error.strerror))) from None
        except BaseException:
            self.close()
            raise

    def _claim_home(self) -> None:
        self._home.mkdir(parents=True, exist_ok=True)
        lock = self.enter_context((self._home / "lock").open("a"))
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            message = "an agent is already running there; end it, or choose another namespace"
            raise InputError(Fault(f"namespace {self.setup.namespace}", 0, 0, message)) from None

    def _find_storage(self) -> Path:
        setup, agent = self.setup, self.setup.agent
        name = f"{agent.name}.{agent.model.name}".replace("/", "_")[:150]
        # Gazebo lays its world out afresh, so nothing that was kept would fit.
        if setup.demo or setup.world == "gazebo":
            return self.scratch / "kept" / name
        folder = self._home / setup.world
        if setup.world == "builtin":
            folder /= f"{name}.{setup.seed}"  # Each is a world of its own, with its own stop latch.
        storage = folder / name
        self._take_over(storage)
        return storage

    def _take_over(self, storage: Path) -> None:
        """Go on from what was kept, unless that is unwanted or belongs to another world."""
        setup, agent = self.setup, self.setup.agent
        facts, is_builtin = written(agent.facts), setup.world == "builtin"
        if is_builtin:
            facts |= {f"in the world: {fact}" for fact in written(agent.simulation.facts)}
        record, aside = (Path(f"{storage}.{ending}") for ending in ("facts", "old"))
        earlier = set(record.read_text(errors="replace").splitlines()) if record.exists() else None
        edited = earlier is not None and earlier != facts
        if storage.exists() and (setup.clean or (edited and is_builtin)):
            shutil.rmtree(aside, ignore_errors=True)
            storage.rename(aside)
            if not setup.clean:
                why = "the starting facts have changed, so it starts afresh"
                self.remarks.append(f"{why}; what was kept is set aside in {aside}")
        elif storage.exists():
            self.remarks.append("it goes on from its last launch; --clean starts afresh")
            if earlier is not None and (news := newly_given(agent.model, agent.facts, earlier)):
                self.remarks.append(news)
        if earlier != facts:
            record.parent.mkdir(parents=True, exist_ok=True)
            record.write_text("".join(f"{fact}\n" for fact in sorted(facts)))

    def _new_trace(self) -> Path:
        traces = traces_of(self.setup.namespace, self.environment)
        traces.mkdir(exist_ok=True)
        earlier = sorted(traces.glob("[0-9]*_*_*"), key=os.path.getmtime, reverse=True)
        for old in earlier[_TRACES_KEPT - 1 :]:
            shutil.rmtree(old)
        (traces / self.id).mkdir(exist_ok=True)
        (traces / LATEST).unlink(missing_ok=True)
        (traces / LATEST).symlink_to(self.id)
        return traces / self.id
