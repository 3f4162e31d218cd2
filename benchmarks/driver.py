"""How soon our driver stops a stand-in base, on the real ROS graph, once a sensor falls silent."""

import argparse
import time
from random import Random

from benchmarks.kills import ROUNDS
from benchmarks.live import from_tests, live_graph, write_agent
from benchmarks.planning_peers import report

TARGET = 0.5


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--losses", type=int, default=10, help="of each sensor")
    options, random = parser.parse_args(argv), Random(0)
    stops: dict[str, list[float]] = {"lidar": [], "pose": []}
    with live_graph() as graph, graph.client() as client:
        places = "places: {named: {start: {at: [0, 0]}, far: {at: [30, 0]}}}"
        agent = write_agent(graph, ROUNDS, f"robot: cmd_vel\n{places}")
        robot = from_tests("standard_robot").StandardRobot(client.node, stamped=False)
        launch = graph.start("up", agent, "--world", "robot")
        assert client.wait(lambda: "ready" in launch.output, 120), launch.output
        client.submit("(at far)")
        for sensor in [*stops] * options.losses:
            assert client.wait(lambda: robot.speed > 0.1, 30), launch.output
            client.wait(lambda: False, random.uniform(0.3, 0.6))
            setattr(robot, f"{sensor}_works", False)
            lost_at = time.time()
            client.wait(lambda: not robot.speed, 5)
            stops[sensor].append((time.time() if robot.speed else robot.stopped_at) - lost_at)
            setattr(robot, f"{sensor}_works", True)
    slowest = {sensor: max(seconds) for sensor, seconds in stops.items()}
    verdicts = [
        report(f"slowest stop without the {sensor}", f"{s:.2f} s", f"{TARGET} s", s <= TARGET)
        for sensor, s in slowest.items()
    ]
    return int(not all(verdicts))
