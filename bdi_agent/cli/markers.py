"""`bdi markers`."""

from argparse import Namespace
from importlib.util import find_spec

from bdi_agent.cli.files import write_output
from bdi_agent.cli.status import CommandError, Status
from bdi_agent.model.agent_file import load_agent
from bdi_agent.robot.profile import marked_objects, profile_of


def markers(arguments: Namespace) -> Status:
    agent, path = load_agent(arguments.agent), arguments.output
    if path.suffix.lower() != ".pdf":
        raise CommandError(Status.BAD_INPUT, f"the sheets are a PDF; end {path} with .pdf")
    profile = profile_of(agent)
    marked = marked_objects(agent, profile)
    if not marked:
        advice = "give `markers` a `type` in the profile, or a belief `detections: markers`"
        raise CommandError(Status.BAD_INPUT, f"no object of {agent.name} has a marker; {advice}")
    if not find_spec("cv2"):
        raise CommandError(Status.BAD_INPUT, "this command needs OpenCV; install the extra `robot`")
    from bdi_agent.robot.marker_sheets import TITLE, marker_sheets

    try:
        sheets = marker_sheets(profile.markers, marked, arguments.paper)
    except ValueError as error:
        raise CommandError(Status.BAD_INPUT, str(error)) from None
    write_output(path, sheets, TITLE)
    for number, name in marked.items():
        print(f"{number:3} {name}")
    edge = f"{profile.markers.size * 1000:g} mm"
    print(f"wrote {path}; print it at 100%, and check that each black square is {edge} wide")
    return Status.DONE
