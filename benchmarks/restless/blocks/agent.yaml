domain: ../../../config/blocks_world/domain.pddl
objects: {block: a b c d e}
facts: (on c a) (on d b) (ontable a) (ontable b) (ontable e) (clear c) (clear d) (clear e) (handempty)
simulation:
  goal: (and (on a b) (on b c) (on c d))
  disturbances: ../../../config/blocks_world/others.pddl
