; What the robot can do. agent.yaml says how each action is done.
(define (domain errands)
  (:requirements :typing)
  (:types place item)
  (:predicates (robot-at ?p - place) (at ?i - item ?p - place) (holding ?i - item) (hand-free))

  (:action drive :parameters (?from ?to - place)
    :precondition (robot-at ?from)
    :effect (and (not (robot-at ?from)) (robot-at ?to)))

  (:action pick :parameters (?i - item ?p - place)
    :precondition (and (robot-at ?p) (at ?i ?p) (hand-free))
    :effect (and (holding ?i) (not (at ?i ?p)) (not (hand-free))))

  (:action put :parameters (?i - item ?p - place)
    :precondition (and (robot-at ?p) (holding ?i))
    :effect (and (at ?i ?p) (hand-free) (not (holding ?i)))))
