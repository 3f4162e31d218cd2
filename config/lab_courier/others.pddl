; What the people of the lab do in a simulated day.
(define (domain lab-staff)
  (:requirements :adl)
  (:types station - place item door)
  (:predicates (open ?d - door) (at ?i - item ?s - station) (holding ?i - item)
               (wanted ?i - item ?s - station))

  (:action shut :parameters (?d - door) :precondition (open ?d) :effect (not (open ?d)))
  (:action prop-open :parameters (?d - door) :precondition (not (open ?d)) :effect (open ?d))
  (:action move
    :parameters (?i - item ?from ?to - station)
    :precondition (and (at ?i ?from) (not (= ?from ?to)))
    :effect (and (not (at ?i ?from)) (at ?i ?to)))
  (:action order
    :parameters (?i - item ?from ?to - station)
    :precondition (and (at ?i ?from) (not (= ?from ?to))
                       (forall (?s - station) (not (wanted ?i ?s))))
    :effect (wanted ?i ?to))
  (:action bring-in
    :parameters (?i - item ?at ?to - station)
    :precondition (and (not (= ?at ?to)) (not (holding ?i))
                       (forall (?s - station) (not (at ?i ?s))))
    :effect (and (at ?i ?at) (wanted ?i ?to))))
