"""RViz skips a key that it does not know without a word, so a misspelling would go unnoticed."""

import yaml

from bdi_agent.shipped import CONFIG

MANAGER = yaml.safe_load((CONFIG / "agent.rviz").read_text())["Visualization Manager"]
ENTRIES = [*MANAGER["Displays"], *MANAGER["Tools"], MANAGER["Views"]["Current"]]

# The plugins of RViz 14, and those of their properties that a configuration like ours needs.
PROPERTIES = {
    "InteractiveMarkers": {
        "Interactive Markers Namespace",
        "Enable Transparency",
        "Show Descriptions",
    },
    "MarkerArray": {"Topic"},
    "Path": {"Topic", "Color", "Line Style", "Line Width", "Offset"},
    "Map": {"Topic", "Alpha"},
    "RobotModel": {"Description Source", "Description Topic"},
    "Interact": set(),
    "MoveCamera": set(),
    "SetGoal": {"Topic"},
    "PublishPoint": {"Topic", "Single click"},
    "SetInitialPose": {"Topic"},
    "Orbit": {"Distance", "Focal Point", "Pitch", "Yaw"},
}


def test_names_only_plugins_and_properties_that_rviz_has():
    for entry in ENTRIES:
        package, plugin = entry["Class"].split("/")
        assert package == "rviz_default_plugins"
        assert entry.keys() - {"Class", "Name", "Enabled"} <= PROPERTIES[plugin]


def test_topics_follow_the_namespace_and_no_goal_goes_straight_to_nav2():
    names = [e[key]["Value"] for e in ENTRIES for key in e if key.endswith("Topic")]
    assert not [name for name in names if name.startswith("/") or name == "goal_pose"]
