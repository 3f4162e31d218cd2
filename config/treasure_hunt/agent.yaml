# yaml-language-server: $schema=../agent.schema.json
domain: domain.pddl
objects:
  shop: [sears, brentanos]
  site: [oak, mill, ruin, pond]
  sample: [pencils, rakes]
predicates: (sign ?shop - shop ?sample - sample) (large ?shop - shop) (pointed-out ?site - site)

facts: |
  (at home) (large sears)
  (= (money) 10) (= (price map) 3) (= (price shovel) 5)

beliefs:
  (at ?place): {assume: false}
  (have ?item): {assume: false}
  (asked ?shop ?ware): {assume: false}
  (map-read): {assume: false}
  (money): {}
  (sign ?shop ?sample): {}
  (sells ?shop ?ware): {prior: 0.5, sensed_by: "(ask ?shop ?ware)"}
  (marked ?site): {prior: 0.75, sensed_by: (read-map)}
  (ringed ?site): {prior: 0.25, sensed_by: (read-map)}
  (treasure-at ?site): {prior: 0.25, sensed_by: "(dig ?site)"}

evidence:
  stationers-sell-maps:
    when: (sign ?shop pencils)
    then: (sells ?shop map)
    sufficiency: 4
    necessity: 0.25
  garden-shops-sell-shovels:
    when: (sign ?shop rakes)
    then: (sells ?shop shovel)
    sufficiency: 4
    necessity: 0.25
  large-shops-stock-more:
    when: (large ?shop)
    then: (sells ?shop ?ware)
    sufficiency: 1.5
  the-map-marks-it:
    when: (marked ?site)
    then: (treasure-at ?site)
    sufficiency: 1.5
    necessity: 0.01
  the-map-rings-it:
    when: (ringed ?site)
    then: (treasure-at ?site)
    sufficiency: 3
    necessity: 0.5
  somebody-points-at-it:
    when: (pointed-out ?site)
    then: (treasure-at ?site)
    sufficiency: 20

tables:
  (find-treasure):
    - when: (and (have treasure) (at home))
      do: return
    - when: (have treasure)
      do: (go home)
    - when: (treasure-at ?site)
      do: (collect ?site)
    - when: (and (marked ?site) (not (dug ?site)))
      likeliest: (treasure-at ?site)
      do: (excavate ?site)
    - when: |
        (and (map-read)
             (forall (?site - site) (or (not (marked ?site)) (not (treasure-at ?site)))))
      do: stop
    # After a new launch, what a hole, the map or a shop has shown must be found out again.
    - when: (marked ?site)
      likeliest: (treasure-at ?site)
      do: (excavate ?site)
    - when: (have map)
      do: (read-map)
    - do: (shop-for map)

  (collect ?site - site):
    - when: (have treasure)
      do: return
    - when: (at ?site)
      do: (pick-up ?site)
    - do: (go ?site)

  # (or F (not F)) holds when F is known.
  (excavate ?site - site):
    - when: (and (dug ?site) (or (treasure-at ?site) (not (treasure-at ?site))))
      do: return
    - when: (not (have shovel))
      do: (shop-for shovel)
    - when: (at ?site)
      do: (dig ?site)
    - do: (go ?site)

  (shop-for ?ware - ware):
    - when: (have ?ware)
      do: return
    - when: (< (money) (price ?ware))
      do: stop
    - when: (and (sells ?shop ?ware) (at ?shop))
      do: (buy ?ware ?shop)
    - when: (sells ?shop ?ware)
      do: (go ?shop)
    - when: (not (asked ?shop ?ware))
      likeliest: (sells ?shop ?ware)
      do: (enquire ?shop ?ware)
    - when: (forall (?shop - shop) (not (sells ?shop ?ware)))
      do: stop
    - when: (asked ?shop ?ware)
      likeliest: (sells ?shop ?ware)
      do: (enquire ?shop ?ware)

  (enquire ?shop - shop ?ware - ware):
    - when: (and (asked ?shop ?ware) (or (sells ?shop ?ware) (not (sells ?shop ?ware))))
      do: return
    - when: (at ?shop)
      do: (ask ?shop ?ware)
    - do: (go ?shop)

robot: robot.yaml
places: {file: places.yaml, radius: 0.3, between: street}
interpreter: bdi_agent.tasks.treasure.sights.Sights

actions:
  go: {skill: bdi_agent.robot.places.go, timeout: 2min}
  ask: {skill: bdi_agent.tasks.treasure.skills.ask, timeout: 1min}
  buy: {skill: bdi_agent.tasks.treasure.skills.buy, timeout: 1min}
  read-map: {skill: bdi_agent.tasks.treasure.skills.read_map, timeout: 1min}
  dig: {skill: bdi_agent.tasks.treasure.skills.dig, timeout: 1min}
  pick-up: {skill: bdi_agent.tasks.treasure.skills.pick_up, timeout: 90s}

# English, where the names are not enough.
phrasings:
  brentanos: Brentano's
  sears: Sears
  (money): my money
  (sign ?shop ?sample): ?shop has a sign for ?sample
  (asked ?shop ?ware): I have asked ?shop for ?ware
  (ask ?shop ?ware): [ask ?shop for ?ware, ask for ?ware at ?shop]
  (treasure-at ?site): [the treasure is at ?site, the treasure is buried at ?site]
  (pick-up ?site): pick up the treasure at ?site
  (and (have treasure) (at home)): [bring the treasure home, bring home the treasure]

rviz:
  goal_tool:
    achieve: (at ?this)
    priority: 1
  clicked_point:
    tell: (pointed-out ?this)
  menu:
    go here:
      achieve: (at ?this)
      priority: 1
    fetch:
      when: (= ?this treasure)
      achieve: (find-treasure)
    buy:
      when: (not (have ?this))
      achieve: (shop-for ?this)
    take the mark away:
      when: (pointed-out ?this)
      tell: (not (pointed-out ?this))
  lies_at: (and (= ?this treasure) (treasure-at ?where))
  carried: (have ?this)
  labels: (treasure-at ?this) (pointed-out ?this)

# Only the simulated world reads this. The agent must find it out.
simulation:
  secrets: bdi_agent.tasks.treasure.secrets.draw_secrets
  goal: (and (have treasure) (at home) (not (bumped)))
  modes:
    tables: (find-treasure)
    planning: ""
  disturbances: others.pddl
  gazebo: bdi_agent.tasks.treasure.stage.Stage
  game_master:
    grants: [ask, buy, read-map, dig]
    tells: [asked, sells, have, money, map-read, marked, ringed]
