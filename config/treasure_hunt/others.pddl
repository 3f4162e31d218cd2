; What the villagers can do to the robot, in the built-in world.
(define (domain treasure-hunt-others)
  (:requirements :adl)
  (:types place)
  (:constants street - place)
  (:predicates (at ?place - place))

  (:action jostle
    :parameters (?from - place)
    :precondition (and (at ?from) (not (= ?from street)))
    :effect (and (at street) (not (at ?from)))))
