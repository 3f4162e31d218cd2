from rig import PROFILE, Rig

from bdi_agent.events.skills import SkillOutcome, StartSkill, StopSkill
from bdi_agent.robot.signals import Drive


def cruise(robot):
    while True:
        robot.drive = Drive(0.1)
        yield


def crash(robot):
    robot.drive = Drive(0.1)
    yield
    raise KeyError("cup")


def cruising():
    rig = Rig({}, skills={"cruise": cruise, "crash": crash})
    rig.start("cruise")
    rig.run(1)
    assert rig.drive.speed > 0
    return rig


def test_a_skill_that_raises_fails_its_attempt_and_leaves_the_base_still():
    rig = Rig({}, skills={"crash": crash})
    for call, reason in (
        ("crash", "KeyError('cup')"),
        ("crash twice", "TypeError"),
        ("fly", "fly"),
    ):
        ending = rig.do(call)
        assert ending.outcome is SkillOutcome.FAILED
        assert reason in ending.reason
        assert rig.drive == Drive()


def test_refuses_a_second_skill_and_a_stranger_s_stop_without_disturbing_the_first():
    rig = cruising()
    rig.tell(StartSkill("second", ("crash",)))
    rig.tell(StopSkill("third"))
    rig.run(1)
    assert [(e.attempt, e.outcome) for e in rig.endings] == [("second", SkillOutcome.FAILED)]
    assert rig.drive.speed > 0


def test_stops_a_skill_that_is_still_waiting_for_the_first_readings():
    rig = Rig({}, skills={"cruise": cruise})
    rig.start("cruise")
    rig.tell(StopSkill("cruise"))
    assert [ending.outcome for ending in rig.endings] == [SkillOutcome.STOPPED]


def test_holds_the_base_while_the_camera_is_silent_and_then_gives_up():
    rig = cruising()
    rig.camera_works = False
    rig.run(0.5)
    assert rig.drive == Drive()
    assert rig.finish().reason == "no word from the camera"


def test_holds_the_base_when_its_odometry_stops():
    rig = cruising()
    lost_at = rig.now
    while rig.host.wake_at < lost_at + 0.5:
        rig.now = rig.host.wake_at
        rig.tell(None)
    assert rig.drive == Drive()


def test_no_skill_can_pass_the_limits_or_send_what_is_no_number():
    def command(robot, speed, turn_rate):
        while True:
            robot.drive = Drive(float(speed), float(turn_rate))
            yield

    base = PROFILE.base
    for asked, sent in (("9 -9", Drive(base.speed, -base.turn_rate)), ("nan 1", Drive())):
        rig = Rig({}, skills={"command": command})
        rig.start(f"command {asked}")
        rig.run(1)
        assert rig.drive == sent


def test_a_clock_that_is_set_back_ends_the_skill_and_the_next_one_runs():
    rig = cruising()
    rig.run(5)
    rig.now = 0.0
    rig.run(0.05)
    assert [ending.reason for ending in rig.endings] == ["the clock was set back"]
    assert rig.drive == Drive()
    rig.start("cruise")
    rig.run(1)
    assert rig.drive.speed > 0
