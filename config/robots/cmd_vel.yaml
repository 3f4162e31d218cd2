# A differential base with a lidar and no Nav2, under our own driver. Extend it with your measures.
base: {radius: 0.3, speed: 0.2, turn_rate: 1.0, topic: cmd_vel, stamped: false}
lidar: {topic: scan}

actions:
  (go ?to): {skill: bdi_agent.robot.places.park, timeout: 10min}
  (drive ?from ?to): {like: (go ?to)}
  (move ?from ?to): {like: (go ?to)}
