goals: [(get-ready-for-work)]
unseen: [(not (in milk fridge))]
chance: 0.8
