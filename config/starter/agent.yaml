# A robot that carries things between places, and has people load and unload it.
domain: domain.pddl
robot: nav2            # binds (drive ?from ?to), and senses (robot-at ?p)
places: places.yaml
objects: {item: [mail]}
facts: (at mail office) (hand-free)

actions:
  (pick ?item ?place): {ask: Please give me ?item, timeout: 10min}
  (put ?item ?place): {ask: Please take ?item, timeout: 10min}

simulation:
  goal: (at mail charger)
