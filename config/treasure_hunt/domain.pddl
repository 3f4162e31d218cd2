; The treasure hunt. These preconditions are also the game master's rules.
(define (domain treasure-hunt)
  (:requirements :adl :numeric-fluents)
  (:types address - place
          shop site - address
          ware cube - item
          sample - cube)
  (:constants home - address  street - place  map shovel - ware  treasure - cube)
  (:predicates (at ?place - place) (have ?item - item)
               (sells ?shop - shop ?ware - ware) (asked ?shop - shop ?ware - ware)
               (map-read) (marked ?site - site) (ringed ?site - site)
               (dug ?site - site) (treasure-at ?site - site)
               ; No action does this. In Gazebo, the judge makes it true if the robot hits anything.
               (bumped))
  (:functions (money) (price ?ware - ware))

  ; It names no origin, so it can start wherever an interrupted drive has ended.
  (:action go
    :parameters (?to - address)
    :precondition (not (at ?to))
    :effect (and (at ?to)
                 (forall (?other - place) (when (not (= ?other ?to)) (not (at ?other))))))

  (:action ask
    :parameters (?shop - shop ?ware - ware)
    :precondition (at ?shop)
    :effect (asked ?shop ?ware))

  (:action buy
    :parameters (?ware - ware ?shop - shop)
    :precondition (and (at ?shop) (sells ?shop ?ware) (not (have ?ware))
                       (>= (money) (price ?ware)))
    :effect (and (have ?ware) (decrease (money) (price ?ware))))

  (:action read-map
    :parameters ()
    :precondition (have map)
    :effect (map-read))

  (:action dig
    :parameters (?site - site)
    :precondition (and (at ?site) (have shovel) (map-read) (marked ?site))
    :effect (dug ?site))

  (:action pick-up
    :parameters (?site - site)
    :precondition (and (at ?site) (dug ?site) (treasure-at ?site))
    :effect (and (have treasure) (not (treasure-at ?site)))))
