"""The most that any input may ask of an agent. docs/limits.md states each of these."""

MOST_FILE_CHARACTERS = 20_000_000
MOST_YAML_CHARACTERS = 2_000_000
MOST_YAML_VALUES = 100_000
"""With aliases written out, since they can make a small file stand for a huge one."""
MOST_NESTING = 100
MOST_WORD_CHARACTERS = 1_000
MOST_FAULTS = 100
"""Reported from one reading, which then stops."""

MOST_REQUEST_CHARACTERS = 1_000_000
"""In all the texts of a goal, or of a request to a service."""
MOST_REQUESTS_A_SECOND = 1_000
"""To each service and action that users call."""
MOST_GOALS = 2_000
MOST_VARIABLES = 100
MOST_COMBINATIONS = 10_000_000
"""Of objects, for the variables of a goal or a question."""

MOST_PLACES = 300
"""There is a distance for each pair."""
MOST_OBJECTS = 1_000
"""A detector that invents ids without end cannot grow the model past this."""
MOST_VIEWS = 64
MOST_VIEW_NESTING = 4
MOST_WORDS = 150
MOST_SAID_CHARACTERS = 20_000

MOST_PLANNER_BYTES = 4 << 30
MOST_PLANNING_SECONDS = 86_400.0


def too_many(what: str, most: int) -> str:
    return f"over the limit of {most:,} {what}"
