domain: domain.pddl
objects: {parcel: [box, tube], room: [ward, store], helper: [porter]}
actions:
  (release ?p):
    service: /porter/beliefs/tell
    type: bdi_agent/Tell
    request: {facts: (text (may-take ?p))}
  (send ?helper ?p ?room):
    action: /?helper/achieve
    type: bdi_agent/Achieve
    goal: {goal: (text (handed ?p ?room))}
  (file ?p ?room): {until: (signed ?p)}
