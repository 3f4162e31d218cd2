goals:
  - (and (in p1 a7) (in p2 b8) (in p3 c6))
  - (and (in p2 b6) (in p4 a8) (in p5 c7) (in p1 b7))
  - (and (in p3 a6) (in p4 b7))
foreknowledge: (not (way a4 a5))
