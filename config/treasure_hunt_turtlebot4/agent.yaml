# yaml-language-server: $schema=../agent.schema.json
# The treasure hunt on a TurtleBot 4, with no Python of its own. See docs/features/treasure-hunt.md.
domain: domain.pddl
robot: turtlebot4
places: places.yaml
objects:
  shop: [sears, brentanos]
  site: [oak, mill, ruin, pond]
  sample: [pencils, rakes]
predicates: (sign ?shop - shop ?sample - sample) (large ?shop - shop) (pointed-out ?site - site)

facts: (large sears) (= (money) 10) (= (price map) 3) (= (price shovel) 5)

beliefs:
  (have ?item): {assume: false}
  (asked ?shop ?ware): {assume: false}
  (map-read): {assume: false}
  (money): {}
  (sign ?shop ?sample): {detections: markers}
  (sells ?shop ?ware): {prior: 0.5, sensed_by: "(ask ?shop ?ware)"}
  (marked ?site): {prior: 0.75, sensed_by: (read-map)}
  (ringed ?site): {prior: 0.25, sensed_by: (read-map)}
  (treasure-at ?site): {prior: 0.25, sensed_by: "(dig ?site)"}

evidence:
  stationers-sell-maps: {when: "(sign ?shop pencils)", then: "(sells ?shop map)", sufficiency: 4}
  garden-shops-sell-shovels: {when: "(sign ?shop rakes)", then: "(sells ?shop shovel)", sufficiency: 4}
  large-shops-stock-more: {when: "(large ?shop)", then: "(sells ?shop ?ware)", sufficiency: 1.5}
  the-map-marks-it: {when: "(marked ?site)", then: "(treasure-at ?site)", sufficiency: 1.5, necessity: 0.01}
  the-map-rings-it: {when: "(ringed ?site)", then: "(treasure-at ?site)", sufficiency: 3, necessity: 0.5}
  somebody-points-at-it: {when: "(pointed-out ?site)", then: "(treasure-at ?site)", sufficiency: 20}

# The profile brings drive, dock, undock and charge.
actions:
  (ask ?shop ?ware):
    service: game_master/request
    type: bdi_agent/Disturb
    request: {call: [ask, "?shop", "?ware"]}
    success: {field: done, equals: true}
  (buy ?ware ?shop):
    service: game_master/request
    type: bdi_agent/Disturb
    request: {call: [buy, "?ware", "?shop"]}
    success: {field: done, equals: true}
  (read-map):
    service: game_master/request
    type: bdi_agent/Disturb
    request: {call: [read-map]}
    success: {field: done, equals: true}
  (dig ?site):
    service: game_master/request
    type: bdi_agent/Disturb
    request: {call: [dig, "?site"]}
    success: {field: done, equals: true}
  (pick-up ?site):
    service: game_master/request
    type: bdi_agent/Disturb
    request: {call: [pick-up, "?site"]}
    success: {field: done, equals: true}

desires:
  power: {maintain: (> (battery) 20), restore: (>= (battery) 90), priority: 100}

rviz:
  clicked_point:
    tell: (pointed-out ?this)
  labels: (treasure-at ?this) (pointed-out ?this)

# The game master reads this on a real robot too. The agent must find it out.
simulation:
  facts: (docked) (= (battery) 100)
  secrets: bdi_agent.tasks.treasure.secrets.draw_secrets
  goal: (and (have treasure) (docked))
  game_master:
    grants: [ask, buy, read-map, dig, pick-up]
    tells: [asked, sells, have, money, map-read, marked, ringed, treasure-at]
