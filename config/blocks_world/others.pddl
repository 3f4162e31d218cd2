; What somebody else can do to the blocks, without the robot's hand.
(define (domain blocks-world-others)
  (:requirements :adl)
  (:types block)
  (:predicates (on ?x ?y - block) (ontable ?x - block) (clear ?x - block))

  (:action put-aside
    :parameters (?x - block)
    :precondition (clear ?x)
    :effect (and (ontable ?x)
                 (forall (?below - block)
                   (when (on ?x ?below) (and (clear ?below) (not (on ?x ?below)))))))

  (:action put-on
    :parameters (?x ?y - block)
    :precondition (and (clear ?x) (clear ?y) (not (= ?x ?y)))
    :effect (and (on ?x ?y) (not (clear ?y)) (not (ontable ?x))
                 (forall (?below - block)
                   (when (on ?x ?below) (and (clear ?below) (not (on ?x ?below))))))))
