domain: domain.pddl
objects:
  bay: [shed, north, south, east]
  plant: [fig, lime, vine, pea]
  helper: [kim]
facts: |
  (at shed) (grows fig north) (grows lime south) (grows vine east) (grows pea shed)
  (aisle shed north) (aisle north shed) (aisle shed south) (aisle south shed)
  (aisle north east) (aisle east north) (aisle south east) (aisle east south)
beliefs:
  (grows ?p ?b): {sensed_by: "(survey ?b)", one: "?b"}
  (misting ?b): {}
  (netted ?p): {}
  (watered ?p): {}
  (picked ?p): {}
  (staked ?p): {}
  (seeded ?p): {kind: sensed, prior: 0.5}
  (nozzle-on): {}
  (lab-open): {}
actions:
  drive: {timeout: 15s}
  water: {timeout: 15s}
  pick: {timeout: 15s}
tasks: (treat ?p - plant)
methods:
  spray-at-once: {task: "(treat ?p)", utility: 2, body: "(spray ?p) (postpone (sampled ?p))"}
  sample-first: {task: "(treat ?p)", utility: 1, body: "(cut-leaf ?p) (spray ?p)"}
diagnosis:
  failures:
    (request-stake ?p ?h): {relies_on: "?h"}
