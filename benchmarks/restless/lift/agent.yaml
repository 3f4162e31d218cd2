domain: domain.pddl
objects: {floor: f0 f1 f2 f3 f4 f5, person: p q r}
facts: |
  (next f0 f1) (next f1 f2) (next f2 f3) (next f3 f4) (next f4 f5)
  (car f0) (at p f2) (at q f5) (at r f3)
simulation:
  goal: (and (at p f4) (at q f1) (at r f0))
  disturbances: others.pddl
