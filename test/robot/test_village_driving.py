import math
from random import Random

import numpy as np
import pytest
from rig import Rig

from bdi_agent.events.skills import SkillOutcome
from bdi_agent.model.agent_file import load_agent
from bdi_agent.robot import places
from bdi_agent.robot.geometry import Point, Stance
from bdi_agent.robot.host import SkillHost
from bdi_agent.robot.locator import Locator
from bdi_agent.robot.profile import profile_of
from bdi_agent.robot.signals import Drive, Scan
from bdi_agent.tasks.treasure.solids import Solid, buildings, carts, walls

PROFILE = profile_of(load_agent("treasure_hunt"))
LIDAR = Point(*PROFILE.given.lidar.position[:2])
ANGLES = np.linspace(-2.356, 2.356, 120)
DISTANCES = np.arange(0.08, 2.5, 0.02)


class VillageRig(Rig):
    """The rig among solids, with a lidar."""

    def __init__(self, start, unmapped=()):
        super().__init__({})
        self.host = SkillHost(PROFILE, {"go": places.go})
        self.stance = places.stance_of(PROFILE, start)
        self.mapped, self.unmapped = [*walls(PROFILE), *buildings(PROFILE)], list(unmapped)
        self.lidar_works = True
        self.whereabouts = []
        self._locator = Locator(PROFILE.places)
        self.run(0.5)

    def _sense(self):
        solids = [*self.mapped, *self.unmapped]
        self.nearest_miss = min(self.nearest_miss, *(s.distance(self.stance.point) for s in solids))
        if self.lidar_works and self._steps % 5 == 0:
            self.tell(Scan(self.now, ANGLES[0], ANGLES[1] - ANGLES[0], self._ranges(solids), LIDAR))
        for percept in self._locator.move(self.stance.point, self.now):
            self.whereabouts.append([fact[1] for fact, value in percept.values if value])
        super()._sense()

    def _ranges(self, solids):
        heading = np.exp(1j * self.stance.yaw)
        origin = complex(*self.stance.point) + heading * complex(*LIDAR)
        samples = origin + heading * np.exp(1j * ANGLES)[:, None] * DISTANCES
        hit = np.zeros(samples.shape, bool)
        for _, (centre, yaw), length, width, _ in solids:
            local = (samples - complex(*centre)) * np.exp(-1j * yaw)
            hit |= (abs(local.real) <= length / 2) & (abs(local.imag) <= width / 2)
        return np.where(hit.any(axis=1), DISTANCES[hit.argmax(axis=1)], math.inf)

    def is_at(self, place):
        return self.stance.point.distance(places.stance_of(PROFILE, place).point) < 0.06


def crate(point):
    return Solid("crate", Stance(point, 0.0), 0.3, 0.3, 0.3)


def test_goes_round_what_is_on_its_map():
    rig = VillageRig("sears")
    assert rig.do("go pond").outcome is SkillOutcome.SUCCEEDED
    assert rig.is_at("pond")
    assert rig.nearest_miss > PROFILE.base.radius


@pytest.mark.parametrize("seed", range(3))
def test_goes_round_carts_that_only_the_lidar_reports(seed):
    rig = VillageRig("sears", carts(Random(seed)))
    for place in ("oak", "pond", "brentanos", "mill", "home"):
        rig.do(f"go {place}")
        assert rig.is_at(place)
    assert rig.nearest_miss > PROFILE.base.radius


def test_goes_round_what_turns_up_in_its_way():
    rig = VillageRig("oak")
    rig.start("go pond")
    rig.run(10, until=lambda: rig.drive.speed > 0.6)
    rig.unmapped.append(crate(rig.stance.ahead(0.9)))
    rig.finish()
    assert rig.is_at("pond")
    assert rig.nearest_miss > PROFILE.base.radius


def test_a_blocked_place_can_be_reached_once_it_is_seen_to_be_free():
    rig = VillageRig("oak", [crate(Point(-0.6, 1.35))])
    assert rig.do("go mill").reason == "there is no way to mill"
    rig.unmapped.clear()
    rig.do("go mill")
    assert rig.is_at("mill")


def test_an_interrupted_drive_leaves_the_robot_in_the_street_and_it_goes_on_from_there():
    rig = VillageRig("oak")
    rig.start("go mill")
    rig.run(10, until=lambda: rig.stance.point.x > -1.3)
    assert rig.cancel("go mill").outcome is SkillOutcome.STOPPED
    assert rig.whereabouts[-1] == ["street"]
    rig.do("go mill")
    assert rig.whereabouts[-1] == ["mill"]
    assert all(len(here) == 1 for here in rig.whereabouts)


def test_halts_and_then_fails_when_the_lidar_falls_silent():
    rig = VillageRig("oak")
    rig.start("go pond")
    rig.run(10, until=lambda: rig.drive.speed > 0.6)
    rig.lidar_works = False
    rig.run(0.5)
    assert rig.drive == Drive()
    assert rig.finish().reason == "no word from the lidar"


def test_halts_a_skill_that_drives_straight_at_something():
    def charge(robot):
        while True:
            robot.drive = Drive(0.7)
            yield

    rig = VillageRig("oak")
    rig.unmapped.append(crate(rig.stance.ahead(0.7)))
    rig.host = SkillHost(PROFILE, {"charge": charge})
    rig.start("charge")
    rig.run(5)
    assert PROFILE.base.radius < rig.nearest_miss < PROFILE.base.radius + 0.1


def test_names_the_places_there_are_when_sent_to_another():
    assert "no place 'moon'; there are home, sears" in VillageRig("home").do("go moon").reason
