; A courier with an arm, in rooms that doors connect. Each side of a door is a place of its own.
(define (domain lab-courier)
  (:requirements :adl :numeric-fluents)
  (:types station - place item door)
  (:constants charger - place)
  (:predicates
    (robot-at ?p - place) (docked)
    (same-room ?a ?b - place) (joins ?d - door ?a ?b - place) (open ?d - door)
    (at ?i - item ?s - station) (holding ?i - item) (hand-free)
    (wanted ?i - item ?s - station))
  (:functions (battery) (distance ?a ?b - place))

  (:action drive
    :parameters (?from ?to - place)
    :precondition (and (robot-at ?from) (same-room ?from ?to) (not (docked)))
    :effect (and (not (robot-at ?from)) (robot-at ?to)
                 (decrease (battery) (* 0.1 (distance ?from ?to)))))
  (:action pass
    :parameters (?d - door ?from ?to - place)
    :precondition (and (robot-at ?from) (joins ?d ?from ?to) (open ?d))
    :effect (and (not (robot-at ?from)) (robot-at ?to) (decrease (battery) 0.2)))
  (:action ask-to-open
    :parameters (?d - door ?here ?there - place)
    :precondition (and (robot-at ?here) (joins ?d ?here ?there))
    :effect (open ?d))

  (:action look
    :parameters (?s - station)
    :precondition (robot-at ?s))
  (:action pick
    :parameters (?i - item ?s - station)
    :precondition (and (robot-at ?s) (at ?i ?s) (hand-free))
    :effect (and (holding ?i) (not (at ?i ?s)) (not (hand-free))))
  (:action put
    :parameters (?i - item ?s - station)
    :precondition (and (robot-at ?s) (holding ?i))
    :effect (and (at ?i ?s) (hand-free) (not (holding ?i))))
  ; Only on the spot, since the item may have been moved since it was last seen.
  (:action close-order
    :parameters (?i - item ?s - station)
    :precondition (and (robot-at ?s) (at ?i ?s))
    :effect (not (wanted ?i ?s)))

  (:action dock
    :precondition (robot-at charger)
    :effect (docked))
  (:action undock
    :precondition (docked)
    :effect (not (docked)))
  (:action charge
    :precondition (docked)
    :effect (when (< (battery) 90) (assign (battery) 90))))
