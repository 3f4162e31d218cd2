"""`bdi place`. It reads no domain, which may well name places that are still to be recorded."""

import json
import math
from argparse import Namespace
from pathlib import Path

from bdi_agent.cli.connecting import connection
from bdi_agent.cli.status import CommandError, Status
from bdi_agent.model.agent_file import find_agent, load_agent
from bdi_agent.model.declared.places import Place
from bdi_agent.model.errors import unknown
from bdi_agent.model.pddl.syntax import Source
from bdi_agent.model.readers.agent_text import AgentText
from bdi_agent.model.readers.places import WrittenPlace, place_name, places_file, written_places
from bdi_agent.model.readers.places_editor import set_place
from bdi_agent.model.readers.profiles import profile_files
from bdi_agent.robot.profile import read_sections


def add(arguments: Namespace) -> Status:
    text = AgentText(find_agent(arguments.agent))
    name = place_name(Source("name", arguments.name, line=0))
    places = written_places(text)
    earlier = places.get(name)
    path = _file_to_change(text, earlier)
    if earlier and not arguments.replace:
        known = _line(name, earlier.place)
        raise CommandError(Status.BAD_INPUT, f"there is already {known}; --replace moves it")
    x, y, yaw = _robot_pose(text, arguments) if arguments.here else (*arguments.at, 0.0)
    yaw = yaw if arguments.facing is None else math.remainder(arguments.facing, math.tau)
    room = (earlier.place.room if earlier else "") if arguments.room is None else arguments.room
    x, y, yaw = (round(number, 3) + 0.0 for number in (x, y, yaw))
    place = Place(x, y, yaw, room.lower())
    set_place(path, name, place, lambda: load_agent(text.path))
    print(f"recorded {_line(name, place)} in {path}")
    assert text.content.places
    for other, written in places.items():
        if other != name and (gap := written.place.distance(x, y)) < text.content.places.radius:
            print(
                f"note: {other} is only {gap:.2f} m away, so the robot may take one for the other"
            )
    return Status.DONE


def remove(arguments: Namespace) -> Status:
    text, name = AgentText(find_agent(arguments.agent)), arguments.name.lower()
    places = written_places(text)
    if name not in places:
        raise CommandError(Status.BAD_INPUT, unknown("place", name, places))
    path = _file_to_change(text, places[name])
    set_place(path, name, None, lambda: load_agent(text.path))
    print(f"removed {_line(name, places[name].place)} from {path}")
    return Status.DONE


def list_(arguments: Namespace) -> Status:
    places = written_places(AgentText(find_agent(arguments.agent)))
    if arguments.json:
        listed = {
            name: {"at": [place.x, place.y], "facing": place.yaw, "room": place.room}
            for name, (_, place) in places.items()
        }
        print(json.dumps(listed, ensure_ascii=False))
    else:
        print("\n".join(_line(name, place) for name, (_, place) in places.items()) or "no places")
    return Status.DONE


def _line(name: str, place: Place) -> str:
    room = f", in {place.room}" if place.room else ""
    return f"{name} at ({place.x:g}, {place.y:g}), facing {place.yaw:g}{room}"


def _file_to_change(text: AgentText, earlier: WrittenPlace | None) -> Path:
    path = places_file(text)
    if earlier and Path(earlier.key.name) != path:
        where = f"{earlier.key.name}:{earlier.key.line}"
        raise CommandError(Status.BAD_INPUT, f"that place is given at {where}; edit it there")
    if path is None:
        key = (
            "`file: places.yaml` under `places`" if text.content.places else "`places: places.yaml`"
        )
        raise CommandError(Status.BAD_INPUT, f"{text.path} names no file of places; add {key}")
    return path


def _robot_pose(text: AgentText, arguments: Namespace) -> tuple[float, float, float]:
    source = read_sections(next(reversed(profile_files(text)), None)).pose
    with connection(arguments.real) as client:
        from bdi_agent.nodes.robot.senses import RobotSenses

        senses = RobotSenses(client.node, source, lambda _: None)
        client.wait(lambda: senses.base, arguments.timeout)
        if senses.base is None:
            raise CommandError(Status.NO_AGENT, "; ".join(senses.faults()))
        return (*senses.base.stance.point, senses.base.stance.yaw)
