# A ring of six rooms, with a store off it.
domain: domain.pddl
objects: {room: r1 r2 r3 r4 r5 r6 store, door: d1 d2 d3 d4 d5 d6 d7, parcel: mail flask}
facts: |
  (joins d1 r1 r2) (joins d2 r2 r3) (joins d3 r3 r4) (joins d4 r4 r5) (joins d5 r5 r6)
  (joins d6 r6 r1) (joins d7 r4 store)
  (open d1) (open d2) (open d3) (open d4) (open d5) (open d6) (open d7)
  (at r1) (free) (in mail r3) (in flask store)
beliefs:
  (open ?d): {}
simulation:
  goal: (and (in mail r5) (in flask r1))
  disturbances: others.pddl
