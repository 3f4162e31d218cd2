domain: domain.pddl
objects:
  room: [hall, lab, office, store, porch]
  parcel: [mail, book, tray]
  person: [ann, bob]
facts: |
  (at hall) (in mail lab) (in book office) (in tray store)
  (way hall lab) (way lab hall) (way hall office) (way office hall) (way hall porch)
  (way porch hall) (way lab store) (way store lab) (way office store) (way store office)
beliefs:
  (in ?p ?r): {sensed_by: "(look ?r)", one: "?r"}
  (open ?r): {}
  (lit ?r): {}
  (carrying ?p): {}
  (free): {}
  (scanned ?p): {}
  (signed ?p): {}
  (scales-work): {}
actions:
  go: {timeout: 20s}
  take: {timeout: 20s}
  leave: {timeout: 20s}
tasks: (pack ?p - parcel)
methods:
  seal-first: {task: "(pack ?p)", utility: 2, body: "(seal ?p) (postpone (weighed ?p))"}
  weigh-first: {task: "(pack ?p)", utility: 1, body: "(weigh-contents ?p) (seal ?p)"}
actors: {ann: {}, bob: {}}
