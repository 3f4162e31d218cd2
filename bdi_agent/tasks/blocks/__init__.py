"""The blocks world: its skills, what its readings mean, and its stage in Gazebo."""
