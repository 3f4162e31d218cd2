domain: domain.pddl
robot: nav2
places:
  at: (in ?room)
  named: {store: {at: [0, 0]}, hall: {at: [3, 0]}, ward: {at: [3, 3]}}
objects: {parcel: [box, tube]}
facts: (corridor store hall) (corridor hall ward) (corridor ward hall) (corridor hall store)
actions:
  (walk ?a ?b): {like: (go ?b)}
  (hand ?p ?room):
    service: /desk/beliefs/tell
    type: bdi_agent/Tell
    request: {facts: (text (signed ?p))}
