"""What RViz shows of an agent, and what its tools and menus send, without ROS."""
