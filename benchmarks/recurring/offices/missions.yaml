goals:
  - (in mail r9)
  - (and (in book r8) (in tray r10))
  - (and (in mail r10) (in tray r9))
  - (in book r17)
foreknowledge: (not (open r6))
