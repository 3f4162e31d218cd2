# yaml-language-server: $schema=../agent.schema.json
# An agent that knows nothing, to be taught in English: bdi chat empty
domain: domain.pddl
