# Made-up positions. Before the robot drives, record each: bdi place add NAME --here
home: {at: [0, 0]}
desk: {at: [2, 0]}
