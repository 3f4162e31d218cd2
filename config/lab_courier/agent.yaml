# yaml-language-server: $schema=../agent.schema.json
domain: domain.pddl
robot: turtlebot4
places: places.yaml
objects:
  station: [goods-in, bench, fume-hood, shelf]
  door: [lab-door, store-door]
  item: [pipette, samples, ethanol]
facts: |
  (joins lab-door outside-lab inside-lab) (joins lab-door inside-lab outside-lab)
  (joins store-door outside-store inside-store) (joins store-door inside-store outside-store)
  (hand-free)

# The profile senses (battery) and (docked), and binds drive, dock, undock and charge.
beliefs:
  (open lab-door): {topic: doors/lab, type: std_msgs/Bool, field: data}
  (open store-door): {topic: doors/store, type: std_msgs/Bool, field: data}
  (at ?item ?station):
    detections: detections
    sensed_by: (look ?station)
    one: "?station"
    stale: 20min

constraints:
  carried: {when: "(holding ?item)", then: "(not (at ?item ?station))"}

actions:
  drive: {takes: 1min}
  (pass ?door ?from ?to): {like: "(drive ?from ?to)", takes: 15s, timeout: 2min}
  (ask-to-open ?door ?here ?there):
    ask: Please open ?door
    until: (open ?door)
    takes: 1min
    timeout: 3min
  look: {wait: 3s, takes: 3s}
  pick: {delegate: arm, takes: 20s, timeout: 2min, interrupt: never}
  put: {delegate: arm, takes: 20s, timeout: 2min, interrupt: never}
  close-order: {wait: 3s, takes: 3s}
  dock: {takes: 30s}
  undock: {takes: 10s}
  charge: {takes: 45min}

# To order: bdi tell "(wanted pipette shelf)"
demons:
  deliver:
    when: (wanted ?item ?station)
    achieve: (not (wanted ?item ?station))
    commitment: blind

desires:
  power:
    maintain: (> (battery) 15)
    trigger: (< (battery) 30)
    restore: (>= (battery) 85)
    priority: 100
    at_boot: true
  rest: {achieve: (docked), when: idle}

# A working day: bdi simulate lab_courier --for 28800
simulation:
  objects:
    item: [parcel-1, parcel-2, parcel-3, parcel-4, parcel-5]
  facts: |
    (robot-at charger) (docked) (= (battery) 55) (open lab-door) (open store-door)
    (at pipette bench) (at samples fume-hood) (at ethanol shelf)
  disturbances: others.pddl
  pace: takes
  always: (> (battery) 0)
  drift:
    - {of: (battery), by: -12, per: 1h, while: (not (docked)), stop_at: 0}
  events:
    - {about_every: 15min, do: "(order ?item ?from ?to)"}
    - {about_every: 80min, do: "(bring-in ?item goods-in ?to)"}
    - {about_every: 40min, do: "(move ?item ?from ?to)"}
    - {about_every: 25min, do: "(shut ?door)"}
    - {about_every: 50min, do: "(prop-open ?door)"}
  faults:
    # The navigation server is down now and then, and loses a few goals besides.
    - {action: [drive, pass], about_every: 90min, for: 5min, how: refuses}
    - {action: [drive, pass], chance: 0.03}
    - {action: ask-to-open, chance: 0.3, how: hangs}
