# One action for each kind of binding. The last four are wrong on purpose.
domain: domain.pddl
objects: {tool: [saw, big-drill]}
places: {type: bench, named: {left: {at: [1, 2]}, right: {at: [3, 4]}}}
limits: {failures: 1, patience: 0, stopping: 2s}

beliefs:
  (level): {topic: level, type: std_msgs/Float32, scale: 100, stale: 1h}
  (hot): {topic: heat, type: sensor_msgs/Temperature, field: temperature, above: 60, hysteresis: 5}
  (mode ?t): {topic: mode, type: std_msgs/String, equals: ?t}
  (bumped): {topic: bumper, type: std_msgs/Bool, qos: reliable}
  (called): {topic: bell, type: std_msgs/Bool}

actions:
  (light ?b):
    service: lamps/?b
    type: std_srvs/SetBool
    request: {data: (not (hot))}
    on_error: {failed: {believe: (shut ?b), for: 1s}}
  (peek ?b): {service: peek, type: std_srvs/Trigger, reports: {(lit ?b): {field: success}}}
  (point ?b): {topic: target, type: geometry_msgs/PointStamped, message: {point: (pose ?b), header.frame_id: at ?b}}
  creep:
    topic: cmd_vel
    type: geometry_msgs/Twist
    message: {linear.x: (/ (level) 100)}
    every: 100ms
    until: (hot)
  (reach ?t):
    action: arm
    type: control_msgs/FollowJointTrajectory
    goal:
      trajectory:
        joint_names: [?t]
        points: [{positions: [0.5], time_from_start: 1.5s}]
    on_error: {PATH_TOLERANCE_VIOLATED: {believe: (shut left)}}
  (weld ?t): {delegate: welder}
  (seek ?t): {ask: Where is ?t?, answers: {?b: (lies ?t ?b)}}
  cool: {ask: Please cool it down, until: (not (hot))}
  (count ?t): {skill: workshop_skills.count, with: {up_to: 2}}
  crash: {skill: workshop_skills.crash}
  sweep: {skill: workshop_skills.sweep}
  block: {skill: workshop_skills.block, uses: [base], timeout: 1s}
  tick: {skill: workshop_skills.ticks}
  pause: {skill: py_trees.timers.Timer, with: {duration: 0.1}}
  misspelt: {topic: word, type: std_msgs/String, message: {date: today}}
  absent: {action: nobody, type: nav2_msgs/NavigateToPose, patience: 200ms}
  mistyped: {topic: note, type: std_msgs/String}
