# The blocks world's robot, with a lidar and a map of the village. The carts are not on the map.
extends: ../blocks_world/robot.yaml

arena:
  x: [-2.6, 2.6]
  y: [-2.2, 2.3]
  obstacles:
    sears: {x: [-2.6, -1.95], y: [-1.9, -0.7]}
    brentanos: {x: [1.95, 2.6], y: [-1.9, -0.7]}
    well: {x: [-0.2, 0.2], y: [-0.55, -0.15]}

places:
  predicate: at
  radius: 0.3
  between: street
  start: home
  named:
    home: {at: [0, -1.7], facing: 1.571}
    sears: {at: [-1.4, -1.3], facing: 3.142}
    brentanos: {at: [1.4, -1.3], facing: 0}
    oak: {at: [-1.8, 1.35], facing: 1.571}
    mill: {at: [-0.6, 1.35], facing: 1.571}
    ruin: {at: [0.6, 1.35], facing: 1.571}
    pond: {at: [1.8, 1.35], facing: 1.571}

base:
  radius: 0.22
  margin: 0.13
  speed: 0.7
  turn_rate: 2.0
  braking: 1.0

lidar:
  position: [0.1, 0.125, 0.17]
  sure_range: 2.0

markers:
  type: cube
  dictionary: DICT_4X4_50
  size: 0.078
  cube: 0.1
