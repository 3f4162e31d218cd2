# Made-up positions. Before the robot drives, record each: bdi place add NAME --here
charger: {at: [0, 0]}
office: {at: [2, 0]}
