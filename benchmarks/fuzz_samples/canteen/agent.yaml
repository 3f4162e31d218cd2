# Uses the keys that the shipped agents do not, for the fuzzer to start from.
domain: domain.hddl
objects: {soup: [leek], pie: apple, guest: [early, late]}
predicates: (hungry ?g - guest) (fed ?g - guest) (likes ?g - guest ?d - dish) (regular ?g - guest)
facts:
  - (tidy) (regular early)
  - (= (price apple) 3)
beliefs:
  (seated ?g): {stale: 10s, assume: true}
  (served ?d ?g): {kind: closed, one: "?g"}
  (likes ?g ?d): {prior: 0.3, true_above: 0.9, false_below: 0.05, askable: false}
rules:
  - {when: "(served ?d ?g)", then: "(fed ?g)"}
constraints:
  sated: {when: "(hungry ?g)", then: "(not (served ?d ?g))"}
demons:
  arrival: {when: "(and (seated ?g) (regular ?g))", believe: "(hungry ?g)"}
  order: {when: "(hungry ?g)", achieve: "(feed ?g)", retract: (tidy), priority: 2}
evidence:
  habit: {when: "(regular ?g)", then: "(likes ?g leek)", sufficiency: 4, necessity: 0.5}
tasks: (banquet ?g - guest)
methods:
  lavish:
    task: (banquet ?g)
    context: (regular ?g)
    utility: 2
    cleanup: (tidy)
    on_failure: (apologise)
    body: |
      (if (hot leek) (serve leek ?g) (heat leek))
      (while (not (hot apple)) (heat apple))
      (parallel (prepare leek) (postpone (fed ?g)))
      (test (seated ?g))
tables:
  (round ?d - dish):
    - {when: "(served ?d early)", do: return}
    - when: (and (hot ?d) (seated ?g))
      likeliest: (likes ?g ?d)
      do: (serve ?d ?g) (believe (tidy))
    - do: [(heat leek), stop]
actions:
  (heat ?d): {uses: [oven, "?d"], takes: 2min, timeout: 1h, interrupt: never}
desires:
  warm: {maintain: (hot leek), trigger: (not (tidy)), restore: (hot apple), priority: 5}
  lunch: {perform: (feed late), every: mon-fri 12:30, deadline: 20min, while: (seated late)}
  close: {achieve: (tidy), when: idle, commitment: blind, patience: 30s}
limits: {planning: 2s, failures: 3}
simulation:
  objects: {pie: [plum]}
  facts: (seated late)
  goal: (fed late)
  modes: {planned: "", taught: (feed late)}
