"""Writes config/agent.schema.json from the agent file's keys."""

import json

from bdi_agent.model.schema.agent import AgentFile
from bdi_agent.shipped import CONFIG

PATH = CONFIG / "agent.schema.json"


def schema_text() -> str:
    schema = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    return json.dumps(schema | AgentFile.model_json_schema(), indent=2) + "\n"


if __name__ == "__main__":
    PATH.write_text(schema_text())
