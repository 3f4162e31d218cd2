# yaml-language-server: $schema=../agent.schema.json
# Bob takes it for granted that there is milk in the fridge. There is none.
#   bdi simulate breakfast --repeat 5                        alone, he only remembers the toast
#   bdi simulate breakfast --repeat 2 --mode with-children   toast upsets them, so he sees to it
domain: domain.hddl
facts: |
  (at bedroom) (shops-in-reach)
  (in bowls cabinet) (in jelly fridge) (in bread counter)

beliefs:
  (in milk fridge): {assume: true, sensed_by: (look-in fridge)}
  (in cereal-box pantry): {assume: true, sensed_by: (look-in pantry)}
  (children-upset): {assume: false}
  (recalls-the-empty-carton): {assume: false}
constraints:
  no-milk: {when: (recalls-the-empty-carton), then: (not (in milk fridge))}

memory:
  costly: 5min
  penalties:
    (children-upset): 10min

simulation:
  facts: (not (in milk fridge)) (in cereal-box pantry)
  goal: (and (fed) (dressed))
  modes:
    alone: (get-ready-for-work)
    with-children: (wake-the-children) (get-ready-for-work)
  events:
    # On some quiet mornings the cereal has gone too, or it comes back to him in the pantry.
    - when: (and (not (shops-in-reach)) (not (children-up)))
      chance: 0.25
      set: (not (in cereal-box pantry))
      seen: false
    - when: (and (at pantry) (not (children-up)))
      chance: 0.3
      after: 0.5
      set: (recalls-the-empty-carton)
    - {when: (and (children-up) (served toast)), set: (children-upset)}
