facts: |
  (empty-hand) (belt-still) (hatch-free) (vacant s1) (vacant s2) (vacant s3) (vacant s4)
  (clean s1) (clean s2) (clean s3) (clean s4)
disturbances: others.pddl
routine: ["(seated hub s4)", "(threaded s4)", "(and (seated pin s3) (approved pin))"]
choices:
  p, s: [gear s1, cam s2, gear s2]
  skill: [grasp, seat]
  pace: [steady, takes]
  refusals: [shown, silent]
  who: [noor, olga]
  lapse: [4, 8, 14]
  delay: [0.4, 0.8, 1.5]
  broken: [refuses, hangs]
scenarios:
  bad timing:
    - goal: (seated $p $s)
      pace: $pace
      events:
        - {at: 110s, every: 30s, after: $delay, set: (not (belt-still))}
        - {when: (not (belt-still)), after: $lapse, set: (belt-still)}
  motor slip:
    - goal: (seated $p $s)
      pace: $pace
      faults: [{action: $skill, at: 200s, times: 1}]
  system failure:
    - goal: (seated $p $s)
      pace: $pace
      faults: [{action: $skill, at: 200s, for: $lapse, how: $broken}]
  wrong belief:
    - goal: (seated $p $s)
      pace: $pace
      refusals: $refusals
      facts: (not (in-bin $p))
  faulty causality:
    - goal: (seated $p $s)
      pace: $pace
      domain: bouncing.pddl
  too-shallow planning:
    - goal: (finish $s)
      events: [{at: 150s, set: (not (hatch-free))}]
  neglected precondition:
    - goal: (seated $p $s)
      pace: $pace
      domain: swarf.pddl
      refusals: $refusals
      events: [{at: 150s, set: (not (clean $s))}]
  failed precondition:
    - goal: (and (seated gear s1) (seated cam s2))
      pace: $pace
      events: [{when: "(and (seated ?x ?y) (vacant ?z) (not (= ?x hub)) (not (= ?x pin)))", after: $delay, times: 1, do: "(pull-out ?x ?y)"}]
  deliberate interference:
    - goal: (and (seated gear s1) (seated cam s2))
      pace: $pace
      events: [{when: "(and (seated ?x ?y) (not (= ?x hub)) (not (= ?x pin)))", after: $delay, times: 2, by: $who, do: "(pull-out ?x ?y)"}]
  non-compliance:
    - goal: (approved $p)
      faults: [{action: call-inspector, at: 200s, times: 2, how: pretends}]
  bad luck:
    - goal: (and (threaded s1) (threaded s2) (threaded s3))
      faults: [{action: thread, at: 200s, chance: 0.5, how: pretends}]
