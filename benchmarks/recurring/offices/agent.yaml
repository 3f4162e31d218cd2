# A ring of rooms. A fire door falls shut whenever the robot comes up to it.
domain: domain.pddl
objects:
  room: r1 r2 r3 r4 r5 r6 r7 r8 r9 r10 r11 r12 r13 r14 r15 r16 r17 r18 r19 r20
  parcel: mail book tray
facts: |
  (at r1) (in mail r1) (in book r2) (in tray r1) (way r1 r2) (way r2 r3) (way r3 r4) (way r4 r5)
  (way r5 r6) (way r6 r7) (way r7 r8) (way r8 r9) (way r9 r10) (way r10 r11) (way r11 r12)
  (way r12 r13) (way r13 r14) (way r14 r15) (way r15 r16) (way r16 r17) (way r17 r18)
  (way r18 r19) (way r19 r20) (way r20 r1) (open r1) (open r2) (open r3) (open r4) (open r5)
  (open r6) (open r7) (open r8) (open r9) (open r10) (open r11) (open r12) (open r13) (open r14)
  (open r15) (open r16) (open r17) (open r18) (open r19) (open r20)
simulation:
  events:
    - {when: (at r5), set: (not (open r6))}
