# yaml-language-server: $schema=../agent.schema.json
# John goes to Jane's party to meet Mary, whom he takes for Jane's friend.
domain: domain.pddl
objects:
  person: [jane, mary]
  room: [lounge, kitchen]
facts: |
  (at home) (hosts jane) (entrance lounge) (in jane lounge) (friends jane mary)

beliefs:
  (in mary ?r):
    sensed_by: (look-round ?r)
  (invited ?p):
    sensed_by: (ask-about jane ?p)
  (friends jane ?p):
    sensed_by: (ask-about jane ?p)
  (has-invitation ?p): {kind: open}
  (accepted ?p): {kind: open}

tasks:
  - (meet ?p - person)
methods:
  at-the-party:
    task: (meet ?p)
    utility: 2
    context: (and (hosts ?host) (friends ?host ?p))
    body: (achieve (at lounge)) (look-round lounge) (wait (at-party ?p)) (postpone (met ?p))
  by-telephone:
    task: (meet ?p)
    utility: 1
    body: (achieve (has-number ?p)) (ring-up ?p)

actors:
  mary:
    domain: guests.pddl
    wants: (met mary)
    due: {after: (not (at home)), within: 1h, investigate: true}

simulation:
  facts: (not (friends jane mary))
  goal: (meet mary)
