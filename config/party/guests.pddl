; What John knows of how a guest comes to be at a party.
(define (domain guests)
  (:requirements :adl :derived-predicates)
  (:types person place - object room - place)
  (:predicates
    (met ?p - person) (hosts ?p - person) (friends ?host ?p - person) (entrance ?r - room)
    (invited ?p - person) (has-invitation ?p - person) (accepted ?p - person)
    (in ?p - person ?r - room) (at-party ?p - person))

  (:derived (at-party ?p - person) (exists (?r - room) (in ?p ?r)))

  (:action invite
    :parameters (?host ?p - person)
    :precondition (and (hosts ?host) (friends ?host ?p))
    :effect (invited ?p))

  (:action get-the-post
    :parameters (?p - person)
    :precondition (invited ?p)
    :effect (has-invitation ?p))

  (:action accept
    :parameters (?p - person)
    :precondition (has-invitation ?p)
    :effect (accepted ?p))

  (:action drive-over
    :parameters (?p - person ?r - room)
    :precondition (and (accepted ?p) (entrance ?r))
    :effect (in ?p ?r))

  (:action run-into-john
    :parameters (?p - person)
    :precondition (at-party ?p)
    :effect (met ?p)))
