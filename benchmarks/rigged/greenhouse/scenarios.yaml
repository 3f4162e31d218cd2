facts: (nozzle-on) (lab-open)
disturbances: others.pddl
routine: ["(picked pea)", "(and (watered vine) (at shed))", "(staked pea)"]
choices:
  p, bay, other: [fig north south, lime south east]
  skill: [drive, water]
  refusals: [shown, silent]
  lapse: [5, 9, 15, 25]
  delay: [0.7, 1.6, 3.1]
  broken: [refuses, hangs]
scenarios:
  bad timing:
    - goal: (watered $p)
      events:
        - {at: 121.5s, every: 40s, set: (misting $bay)}
        - {when: (misting $bay), after: $lapse, set: (not (misting $bay))}
  motor slip:
    - goal: (watered $p)
      faults: [{action: $skill, at: 200s, times: 1}]
  system failure:
    - goal: (watered $p)
      faults: [{action: $skill, at: 200s, for: $lapse, how: $broken}]
  wrong belief:
    - goal: (picked $p)
      refusals: $refusals
      events: [{at: 150s, do: (repot $p $bay $other), seen: false}]
  faulty causality:
    - goal: (watered $p)
      domain: dry.pddl
    - goal: (and (picked $p) (nozzle-on))
      routine: 0
      domain: loose-nozzle.pddl
  too-shallow planning:
    - goal: (treat $p)
      events: [{at: 150s, set: (not (lab-open))}]
  neglected precondition:
    - goal: (picked $p)
      domain: nets.pddl
      refusals: $refusals
      facts: (netted $p)
  failed precondition:
    - goal: (watered $p)
      events: [{at: 200s, after: $delay, set: (not (nozzle-on))}]
  deliberate interference:
    - goal: (watered $p)
      events: [{at: 200s, after: $delay, by: kim, do: (borrow-nozzle)}]
    - goal: (watered $p)
      events: [{at: 200s, after: $delay, by: lee, do: (start-mist $bay)}, {at: 260s, set: (not (misting $bay))}]
  non-compliance:
    - goal: (staked $p)
      faults: [{action: request-stake, at: 200s, times: 2, how: pretends}]
  bad luck:
    - goal: (and (seeded fig) (seeded lime) (seeded vine))
      faults: [{action: pollinate, chance: 0.5, how: pretends}]
