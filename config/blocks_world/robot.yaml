# The robot of worlds/stacker, in metres, radians and seconds.
# docs/features/robots.md explains each key.
pose: {odometry: odom}
arena: {x: [-1.8, 1.8], y: [-1.8, 1.8]}

base:
  radius: 0.22
  margin: 0.06
  speed: 0.7
  turn_rate: 2.0
  braking: 1.0
  tolerance: 0.015

arm:
  lift: {joints: [lift], limits: [0.05, 0.61], zero: 0.05}
  reach: {joints: [reach_1, reach_2, reach_3], limits: [0.12, 0.57], zero: 0.12}
  fingers: {joints: [left_finger_joint, right_finger_joint], limits: [0.02, 0.16]}
  carry_height: 0.08
  working_reach: 0.5

camera:
  position: [0.0, 0.0, 0.75]
  pitch: 0.611
  sure_range: 1.4

markers:
  type: block
  dictionary: DICT_4X4_50
  size: 0.078
  cube: 0.1
