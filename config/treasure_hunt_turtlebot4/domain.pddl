; The treasure hunt for a robot with a dock and no arm. The game master hands the treasure over.
(define (domain treasure-hunt-turtlebot4)
  (:requirements :adl :numeric-fluents)
  (:types place item sample - object
          shop site - place
          ware - item)
  (:constants home - place  map shovel - ware  treasure - item)
  (:predicates (robot-at ?place - place) (have ?item - item) (docked)
               (sells ?shop - shop ?ware - ware) (asked ?shop - shop ?ware - ware)
               (map-read) (marked ?site - site) (ringed ?site - site)
               (dug ?site - site) (treasure-at ?site - site))
  (:functions (money) (price ?ware - ware) (battery))

  (:action drive
    :parameters (?from ?to - place)
    :precondition (and (robot-at ?from) (not (docked)))
    :effect (and (not (robot-at ?from)) (robot-at ?to)))

  ; Home is just in front of the dock, facing it.
  (:action dock :parameters () :precondition (and (robot-at home) (not (docked))) :effect (docked))
  (:action undock :parameters () :precondition (docked) :effect (not (docked)))
  (:action charge :parameters () :precondition (docked) :effect (assign (battery) 90))

  (:action ask
    :parameters (?shop - shop ?ware - ware)
    :precondition (robot-at ?shop)
    :effect (asked ?shop ?ware))

  (:action buy
    :parameters (?ware - ware ?shop - shop)
    :precondition (and (robot-at ?shop) (sells ?shop ?ware) (not (have ?ware))
                       (>= (money) (price ?ware)))
    :effect (and (have ?ware) (decrease (money) (price ?ware))))

  (:action read-map
    :parameters ()
    :precondition (have map)
    :effect (map-read))

  (:action dig
    :parameters (?site - site)
    :precondition (and (robot-at ?site) (have shovel) (map-read) (marked ?site))
    :effect (dug ?site))

  (:action pick-up
    :parameters (?site - site)
    :precondition (and (robot-at ?site) (dug ?site) (treasure-at ?site))
    :effect (and (have treasure) (not (treasure-at ?site)))))
