goals: [(fill bolts), (fill glue), (fill tape), (fill tape) (fill bolts)]
unseen: [(not (stocked bolts s4)), (not (stocked glue s5))]
chance: 0.8
