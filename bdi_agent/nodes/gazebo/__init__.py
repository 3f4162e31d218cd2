"""Everything that is particular to Gazebo."""
