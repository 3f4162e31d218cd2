"""The keys that give places, in an agent file and in a file of their own."""

from typing import Annotated, Any

from pydantic import BeforeValidator, Field, RootModel

from bdi_agent.model.schema.values import Section

# Beyond any map, yet small enough for distances to stay exact.
_Metres = Annotated[float, Field(ge=-1e7, le=1e7, allow_inf_nan=False)]


class PlaceEntry(Section):
    at: tuple[_Metres, _Metres] = Field(description="x and y on the map, in metres.")
    facing: float = Field(
        default=0.0, ge=-7, le=7, description="The heading there, in radians from the x axis."
    )
    room: str = Field(default="", description="Places of one room are (same-room ?a ?b).")


class PlacesFile(RootModel[dict[str, PlaceEntry]]):
    pass


class PlacesEntry(Section):
    file: str | None = Field(default=None, description="The file that `bdi place` writes.")
    named: dict[str, PlaceEntry] = Field(default={}, description="More places, by name.")
    at: str | None = Field(
        default=None,
        description="The fact of the robot's place; by default (robot-at ?p) or (at ?p).",
    )
    type: str | None = Field(
        default=None, description="Of the places; by default, of the variable in `at`."
    )
    radius: float = Field(
        default=0.5, gt=0, le=1e7, description="How near the robot must be, in metres."
    )
    between: str | None = Field(
        default=None, description="The place that the robot is at when it is at no other."
    )
    start: str | None = Field(
        default=None, description="Where a simulated robot starts; by default the first place."
    )


def _file_alone(written: Any) -> Any:
    return {"file": written} if isinstance(written, str) else written


PlacesKey = Annotated[
    PlacesEntry | None, BeforeValidator(_file_alone, json_schema_input_type=PlacesEntry | str)
]
