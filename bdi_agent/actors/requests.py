"""Answers what people ask and tell about an actor. Bad text raises InputError."""

from itertools import islice

from bdi_agent.actors import wording
from bdi_agent.actors.imagination import Expectation, formula_of
from bdi_agent.actors.scene import Scene
from bdi_agent.events.actors import AboutActor, ActorAnswer, Verb
from bdi_agent.model.actor_text import read_wanted
from bdi_agent.model.errors import Fault, InputError
from bdi_agent.model.evaluator import cases, truth
from bdi_agent.model.facts import show_value
from bdi_agent.model.formulas import Quantified, substitute
from bdi_agent.model.pddl.problem_reader import read_facts
from bdi_agent.model.pddl.syntax import Source

_MOST_CASES = 200
_WORDS = {True: "yes", False: "no", None: "unknown"}


def doing(id: int, path: str, scene: Scene) -> ActorAnswer:
    watch = scene.watch(path)
    candidates = watch.candidates(scene.our_goals.values())
    stance, why = watch.conduct.judge()
    words = wording.doing(path, candidates, len(watch.acts), stance, why)
    goal = candidates[0].goal if candidates else ""
    acts = tuple(show_value(act.call, True) for act in watch.acts)
    return ActorAnswer(id, True, words, goal, stance, candidates, acts)


def roster(id: int, scene: Scene) -> ActorAnswer:
    paths = sorted(scene.views.by_path)
    words = "\n".join(_described(id, path, scene).reason for path in paths)
    return ActorAnswer(id, True, words or "no other actor is known", facts=tuple(paths))


def view(request: AboutActor, path: str, scene: Scene) -> ActorAnswer:
    if not request.text.strip():
        return _described(request.id, path, scene)
    state, source = scene.view(path), Source("question", request.text)
    wanted = read_wanted(source, state.model)
    if any(step.call for step in wanted.subtasks):
        raise InputError(source.fault(0, "expected a formula here, not a task"))
    whole, found = formula_of(wanted), []
    if wanted.parameters and isinstance(whole, Quantified):
        sure = (case for case, certain in islice(cases(whole, state), _MOST_CASES) if certain)
        found = [str(substitute(whole.body, case)) for case in sure]
    value = truth(whole, state)
    words = "\n  ".join((_WORDS[value], *found))
    return ActorAnswer(request.id, True, words, facts=tuple(found), value=value)


def change(request: AboutActor, path: str, scene: Scene) -> ActorAnswer:
    views = scene.views
    if request.verb is Verb.FORGET:
        scene.forget(path)
        return ActorAnswer(request.id, True, f"forgot what was told and seen of {path}")
    if request.verb is Verb.WANT:
        if request.text.strip():
            read_wanted(Source("goal", request.text), views.model_of(path))
        views.want(path, request.text.strip())
    elif not (facts := read_facts(Source("facts", request.text), scene.ours.model)):
        raise InputError(Fault("facts", 0, 0, "there is nothing here; write facts as (on a b)"))
    elif request.verb is Verb.TELL:
        views.tell(path, facts)
    else:
        views.retract(path, facts)
    return _described(request.id, path, scene)


def goal_to_simulate(request: AboutActor, path: str, scene: Scene) -> str:
    goal = request.text.strip() or scene.views.get(path).wants or doing(0, path, scene).goal
    if not goal:
        raise InputError(Fault("goal", 0, 0, f"the goal of {path} is not known; name one"))
    return goal


def simulated(request: AboutActor, path: str, expected: Expectation, scene: Scene) -> ActorAnswer:
    explaining = request.verb is Verb.EXPLAIN and not expected.obstacle
    findings = scene.findings(path, expected) if explaining else ()
    return ActorAnswer(
        request.id,
        True,
        wording.explanation(path, expected, findings),
        expected.goal,
        scene.watch(path).conduct.judge()[0],
        steps=() if expected.obstacle else tuple(map(str, expected.steps)),
        findings=findings,
        value=not expected.obstacle,
    )


def _described(id: int, path: str, scene: Scene) -> ActorAnswer:
    wants = scene.views.get(path).wants
    differences = tuple(show_value(*each) for each in sorted(scene.views.differences(path).items()))
    return ActorAnswer(id, True, wording.view(path, wants, differences), wants, facts=differences)
