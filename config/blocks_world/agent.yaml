# yaml-language-server: $schema=../agent.schema.json
domain: domain.pddl
objects:
  block: [a, b, c, d]

# Where the blocks are is unknown until the robot has looked.
beliefs:
  (on ?x ?y):
    sensed_by: (look ?x)
  (ontable ?x):
    sensed_by: (look ?x)
  (clear ?x):
    sensed_by: (look ?x)
  (holding ?x): {}
  (handempty): {}

robot: robot.yaml
interpreter: bdi_agent.tasks.blocks.scene.Scene

actions:
  look: {skill: bdi_agent.tasks.blocks.skills.look, timeout: 2min}
  pick-up: {skill: bdi_agent.tasks.blocks.skills.pick_up, timeout: 90s}
  unstack: {skill: bdi_agent.tasks.blocks.skills.unstack, timeout: 90s}
  put-down: {skill: bdi_agent.tasks.blocks.skills.put_down, timeout: 90s}
  stack: {skill: bdi_agent.tasks.blocks.skills.stack, timeout: 90s}

# English, where the names are not enough.
phrasings:
  (holding ?x): ["I am holding ?x", "pick up ?x"]
  (and (ontable ?z) (on ?y ?z) (on ?x ?y)):
    - pile ?x on ?y on ?z
    - stack ?x on ?y on ?z
  (on ?x ?y): put ?x on ?y
  (ontable ?x): put ?x on the table
  (pick-up ?x): pick up ?x from the table
  block: [block, cube]

rviz:
  menu:
    put on ?other:
      achieve: (on ?this ?other)
    put on the floor:
      achieve: (ontable ?this)
    fetch:
      achieve: (holding ?this)
  lies_at: (on ?this ?where)
  carried: (holding ?this)

# Only the simulated world reads this. The agent must find it out.
simulation:
  facts: |
    (on c a) (ontable a) (ontable b) (ontable d)
    (clear b) (clear c) (clear d) (handempty)
  goal: (and (on a b) (on b c))
  disturbances: others.pddl
  gazebo: bdi_agent.tasks.blocks.stage.Stage
