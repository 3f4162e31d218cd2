# The suction cup is said to lift every part, but never lifts the foam.
domain: domain.pddl
objects:
  part: base foam lens ring plate cover
  tool: cup fingers
facts: |
  (free) (fitted cup) (loose base) (clear base) (suits cup base) (suits fingers base) (loose foam)
  (clear foam) (suits cup foam) (suits fingers foam) (loose lens) (clear lens) (suits cup lens)
  (suits fingers lens) (loose ring) (clear ring) (suits cup ring) (suits fingers ring)
  (loose plate) (clear plate) (suits cup plate) (suits fingers plate) (loose cover) (clear cover)
  (suits cup cover) (suits fingers cover)
simulation:
  faults:
    - {action: (lift foam cup)}
