"""What bindings do on the ROS graph: calls to other servers, users' code, and topics read."""
