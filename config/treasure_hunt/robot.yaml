# The blocks world's robot, with a lidar and a map of the village. The carts are not on the map.
extends: ../blocks_world/robot.yaml

arena:
  x: [-2.6, 2.6]
  y: [-2.2, 2.3]
  obstacles:
    sears: {x: [-2.6, -1.95], y: [-1.9, -0.7]}
    brentanos: {x: [1.95, 2.6], y: [-1.9, -0.7]}
    well: {x: [-0.2, 0.2], y: [-0.55, -0.15]}

base: {margin: 0.13}

lidar:
  position: [0.1, 0.125, 0.17]
  sure_range: 2.0

markers: {type: cube}
