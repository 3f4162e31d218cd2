domain: domain.pddl
objects: {room: hall den yard, ball: b1 b2 b3 b4, hand: left right}
facts: (here hall) (free left) (free right) (at b1 hall) (at b2 den) (at b3 den) (at b4 hall)
simulation:
  goal: (and (at b1 yard) (at b2 yard) (at b3 yard) (at b4 yard))
  disturbances: others.pddl
