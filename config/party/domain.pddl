; John's evening. He has actions of his own, and knows what the others can do.
(define (domain party)
  (:requirements :adl :derived-predicates)
  (:types person place - object room - place)
  (:constants home - place)
  (:predicates
    (at ?where - place) (met ?p - person)
    (hosts ?p - person) (friends ?host ?p - person) (entrance ?r - room)
    (invited ?p - person) (has-invitation ?p - person) (accepted ?p - person)
    (in ?p - person ?r - room) (at-party ?p - person) (has-number ?p - person))

  (:derived (at-party ?p - person) (exists (?r - room) (in ?p ?r)))

  (:action go
    :parameters (?from ?to - place)
    :precondition (and (at ?from) (not (= ?from ?to)))
    :effect (and (at ?to) (not (at ?from))))

  ; These two change nothing in the world. agent.yaml says what they sense.
  (:action look-round
    :parameters (?r - room)
    :precondition (at ?r))

  (:action ask-about
    :parameters (?host ?p - person)
    :precondition (and (hosts ?host) (exists (?r - room) (and (at ?r) (in ?host ?r)))))

  (:action greet
    :parameters (?p - person)
    :precondition (exists (?r - room) (and (at ?r) (in ?p ?r)))
    :effect (met ?p))

  (:action ring-up
    :parameters (?p - person)
    :precondition (and (at home) (has-number ?p))
    :effect (met ?p))

  (:action ask-for-number
    :parameters (?host ?p - person)
    :precondition (and (hosts ?host) (exists (?r - room) (and (at ?r) (in ?host ?r))))
    :effect (has-number ?p)))
