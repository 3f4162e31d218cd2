# Two halls of 24 bays, joined at each end. The robot always sticks on the nearer threshold.
domain: ../offices/domain.pddl
objects:
  room: |
    a1 a2 a3 a4 a5 a6 a7 a8 b1 b2 b3 b4 b5 b6 b7 b8 c1 c2 c3 c4 c5 c6 c7 c8 d1 d2 d3 d4 d5 d6 d7 d8
    e1 e2 e3 e4 e5 e6 e7 e8 f1 f2 f3 f4 f5 f6 f7 f8
  parcel: p1 p2 p3 p4 p5
facts: |
  (at a1) (in p1 a1) (in p2 a2) (in p3 b1) (in p4 b2) (in p5 c2) (way a1 a2) (way a2 a3)
  (way a3 a4) (way a4 a5) (way a5 a6) (way a6 a7) (way a7 a8) (way b1 b2) (way b2 b3) (way b3 b4)
  (way b5 b6) (way b6 b7) (way b7 b8) (way c1 c2) (way c2 c3) (way c3 c4) (way c5 c6) (way c6 c7)
  (way c7 c8) (way d1 d2) (way d2 d3) (way d3 d4) (way d5 d6) (way d6 d7) (way d7 d8) (way e1 e2)
  (way e2 e3) (way e3 e4) (way e5 e6) (way e6 e7) (way e7 e8) (way f1 f2) (way f2 f3) (way f3 f4)
  (way f4 f5) (way f5 f6) (way f6 f7) (way f7 f8) (way a1 b1) (way a2 b2) (way a3 b3) (way a4 b4)
  (way a5 b5) (way a6 b6) (way a7 b7) (way a8 b8) (way b1 c1) (way b2 c2) (way b3 c3) (way b4 c4)
  (way b5 c5) (way b6 c6) (way b7 c7) (way b8 c8) (way c1 d1) (way c2 d2) (way c3 d3) (way c4 d4)
  (way c5 d5) (way c6 d6) (way c7 d7) (way c8 d8) (way d1 e1) (way d2 e2) (way d3 e3) (way d4 e4)
  (way d5 e5) (way d6 e6) (way d7 e7) (way d8 e8) (way e1 f1) (way e2 f2) (way e3 f3) (way e4 f4)
  (way e5 f5) (way e6 f6) (way e7 f7) (way e8 f8) (open a1) (open a2) (open a3) (open a4)
  (open a5) (open a6) (open a7) (open a8) (open b1) (open b2) (open b3) (open b4) (open b5)
  (open b6) (open b7) (open b8) (open c1) (open c2) (open c3) (open c4) (open c5) (open c6)
  (open c7) (open c8) (open d1) (open d2) (open d3) (open d4) (open d5) (open d6) (open d7)
  (open d8) (open e1) (open e2) (open e3) (open e4) (open e5) (open e6) (open e7) (open e8)
  (open f1) (open f2) (open f3) (open f4) (open f5) (open f6) (open f7) (open f8)
simulation:
  faults:
    - {action: (go a4 a5)}
