# The TurtleBot 4 on Jazzy, with Nav2.
extends: nav2

# The preview is the only picture that its standard bringup publishes. It is 250 pixels square.
camera: {image: oakd/rgb/preview/image_raw, info: oakd/rgb/preview/camera_info}
markers: {size: 0.15}

# Only our own driver reads these two.
base: {radius: 0.19, speed: 0.3, turn_rate: 1.0, topic: cmd_vel, stamped: true}
lidar: {topic: scan}

beliefs:
  (docked): {topic: dock_status, type: irobot_create_msgs/DockStatus, field: is_docked}
  (battery): {topic: battery_state, type: sensor_msgs/BatteryState, field: percentage, scale: 100, step: 1}

actions:
  (dock):
    action: dock
    type: irobot_create_msgs/Dock
    success: {field: is_docked, equals: true}
    timeout: 2min
  (undock):
    action: undock
    type: irobot_create_msgs/Undock
    success: {field: is_docked, equals: false}
    timeout: 1min
  (charge): {until: (>= (battery) 90), timeout: 4h}
