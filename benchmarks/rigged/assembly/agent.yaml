domain: domain.pddl
objects:
  part: [gear, cam, pin, hub]
  slot: [s1, s2, s3, s4]
  worker: [noor, olga]
facts: (in-bin gear) (in-bin cam) (in-bin pin) (in-bin hub)
beliefs:
  (in-bin ?p): {sensed_by: "(peer ?p)"}
  (holding ?p): {}
  (empty-hand): {}
  (seated ?p ?s): {}
  (vacant ?s): {}
  (clean ?s): {}
  (belt-still): {}
  (approved ?p): {}
  (threaded ?s): {}
  (hatch-free): {}
actions:
  grasp: {timeout: 10s, takes: 2s}
  seat: {timeout: 10s, takes: 3s}
tasks: (finish ?s - slot)
methods:
  cover-early: {task: "(finish ?s)", utility: 2, body: "(close-up) (postpone (wired ?s))"}
  cover-last: {task: "(finish ?s)", utility: 1, body: "(wire ?s) (close-up)"}
actors: {noor: {}, olga: {}}
