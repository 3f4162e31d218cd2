facts: |
  (free) (open hall) (open lab) (open office) (open store) (open porch) (scales-work)
  (lit hall) (lit lab) (lit office) (lit store) (lit porch)
disturbances: others.pddl
routine: ["(and (in tray porch) (at hall))", "(scanned tray)", "(signed tray)"]
choices:
  p, from, other: [mail lab office, book office lab]
  skill: [go, take, leave]
  refusals: [shown, silent]
  who: [ann, bob]
  lapse: [4, 7, 12, 20]
  moment: [200.3, 200.6, 200.9]
  broken: [refuses, hangs]
scenarios:
  bad timing:
    - goal: (in $p porch)
      events:
        - {at: 110s, every: 45.25s, set: (not (open porch))}
        - {when: (not (open porch)), after: $lapse, set: (open porch)}
  motor slip:
    - goal: (in $p porch)
      faults: [{action: $skill, at: 200s, times: 1}]
  system failure:
    - goal: (in $p porch)
      faults: [{action: $skill, at: 200s, for: $lapse, how: $broken}]
  wrong belief:
    - goal: (in $p porch)
      routine: 0
      refusals: $refusals
      facts: (not (in $p $from)) (in $p $other)
    - goal: (in $p porch)
      refusals: $refusals
      events: [{at: 150s, do: (move $p $from $other), seen: false}]
  faulty causality:
    - goal: (scanned $p)
      domain: no-scanner.pddl
  too-shallow planning:
    - goal: (pack $p)
      events: [{at: 150s, set: (not (scales-work))}]
  neglected precondition:
    - goal: (in $p porch)
      domain: needs-light.pddl
      refusals: $refusals
      events: [{at: 150s, set: (not (lit $from))}]
  failed precondition:
    - goal: (in $p porch)
      events:
        - {when: (and (carrying $p) (at hall)), after: 0.4s, times: 1, set: (not (carrying $p)) (free) (in $p hall)}
    - goal: (at store)
      events: [{at: $moment, set: (not (open lab)) (not (open office))}, {at: 230s, set: (open lab)}]
  deliberate interference:
    - goal: (in $p porch)
      events: [{when: (carrying $p), after: 0.5s, by: $who, do: (shut porch)}, {at: 240s, set: (open porch)}]
    - goal: (and (in mail hall) (in book hall))
      events: [{when: "(in ?x hall)", after: 1.5s, times: 2, by: $who, do: "(move ?x hall store)"}]
  non-compliance:
    - goal: (signed $p)
      faults: [{action: ask-to-sign, at: 200s, times: 2, how: pretends}]
  bad luck:
    - goal: (and (scanned mail) (scanned book))
      faults: [{action: scan, at: 200s, chance: 0.6, how: pretends}]
