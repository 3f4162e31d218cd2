"""Markers through any lens and encoding, and on paper."""

import math
import re
from types import SimpleNamespace

import cv2
import numpy as np
import pytest
from pictures import MARKERS, facing, picture

from bdi_agent.cli.main import main
from bdi_agent.nodes.robot.camera_messages import grey_of, lens_of
from bdi_agent.robot.camera import View
from bdi_agent.robot.frames import optical_frame
from bdi_agent.robot.geometry import Point, Stance
from bdi_agent.robot.markers import MarkerFinder

CAMERA = (1.0, 2.0, 0.3, 0.4)
# Towards the edge of the picture, where a lens bends most.
MARKER = facing(1.55, 2.62, 0.45, CAMERA)
MATRIX = [260.0, 0, 160, 0, 260, 120, 0, 0, 1]


def calibration(model="plumb_bob", d=(), **changes):
    region = SimpleNamespace(x_offset=0, y_offset=0, width=0, height=0)
    given = {"k": MATRIX, "width": 320, "height": 240, "binning_x": 0, "binning_y": 0} | changes
    return SimpleNamespace(distortion_model=model, d=d, roi=region, **given)


def message(encoding, pixels, padding=0, **changes):
    rows = np.pad(pixels.reshape(240, -1).view(np.uint8), ((0, 0), (0, padding)))
    given = {"width": 320, "height": 240, "step": rows.shape[1], "data": rows.tobytes()} | changes
    return SimpleNamespace(encoding=encoding, is_bigendian=pixels.dtype.byteorder == ">", **given)


def miss(image, info):
    lens, stance = lens_of(info, rectified=False), Stance(Point(*CAMERA[:2]), CAMERA[3])
    view = View(optical_frame((0, 0, CAMERA[2]), 0, 0), lens, stance, 1.0)
    (seen,) = MarkerFinder(MARKERS, {3: "cup"}).find(grey_of(image, lens), view)
    return math.dist(seen.centre, MARKER[:3])


@pytest.mark.parametrize(
    ("model", "d"),
    [
        ("plumb_bob", (-0.3, 0.1, 0, 0, 0)),
        ("rational_polynomial", (0.2, 0, 0, 0, 0, 0.6, 0, 0)),
        ("equidistant", (0.02, -0.01, 0, 0)),
        ("equidistant", (0, 0, 0, 0)),
    ],
)
def test_locates_a_marker_through_a_distorting_lens(model, d):
    image = message("mono8", picture({3: MARKER}, CAMERA, model=model, coefficients=d))
    assert miss(image, calibration(model, d)) < 0.015


@pytest.mark.parametrize("distance", [0.65, 0.9, 1.2])
def test_locates_a_marker_that_is_level_with_the_camera_and_straight_ahead(distance):
    image = picture({3: (distance, 0, 0.3, math.pi + 0.2)}, (0, 0, 0.3, 0))
    lens = lens_of(calibration(), rectified=False)
    view = View(optical_frame((0, 0, 0.3), 0, 0), lens, Stance(Point(0, 0), 0), 1.0)
    (seen,) = MarkerFinder(MARKERS, {3: "cup"}).find(image, view)
    assert math.dist(seen.centre, (distance, 0, 0.3)) < 0.02


def test_reads_the_usual_encodings():
    grey = picture({3: MARKER}, CAMERA)
    flat = np.full_like(grey, 128)
    for image in (
        message("mono8", grey, padding=3),
        message("mono16", (grey.astype(np.uint16) << 4).astype(">u2")),
        message("bgr8", np.dstack([flat, grey, flat])),
        message("rgba16", np.dstack([grey] * 4).astype("<u2") << 8),
        message("yuv422", np.dstack([flat, grey])),
        message("yuv422_yuy2", np.dstack([grey, flat])),
        message("nv12", grey, data=grey.tobytes() + flat[:120].tobytes()),
        message("bayer_rggb8", grey),
        SimpleNamespace(format="jpeg", data=cv2.imencode(".jpg", grey)[1].tobytes()),
    ):
        assert miss(image, calibration()) < 0.025, getattr(image, "encoding", "jpeg")
    doubled = [2 * entry for entry in MATRIX]
    binned = calibration(k=doubled, width=640, height=480, binning_x=2, binning_y=2)
    assert miss(message("mono8", grey), binned) < 0.015


def test_says_why_it_cannot_use_a_picture_or_a_calibration():
    grey = np.zeros((240, 320), np.uint8)
    for image, info, reason in (
        (message("mono8", grey, data=b"1234"), calibration(), "cut short"),
        (message("mono8", grey, width=0, height=0, data=b""), calibration(), "empty"),
        (message("32FC1", grey), calibration(), "32FC1"),
        (SimpleNamespace(format="jpeg", data=b""), calibration(), "no whole 'jpeg'"),
        (message("mono8", grey), calibration(width=640), "calibrated at 640x240"),
        (message("mono8", grey), calibration(k=[0] * 9), "not calibrated"),
        (message("mono8", grey), calibration(d=[math.nan] * 5), "not calibrated"),
        (message("mono8", grey), calibration(d=[0.1] * 3), "3 coefficients"),
    ):
        with pytest.raises(ValueError, match=reason):
            miss(image, info)


def test_a_printed_sheet_shows_each_marker_at_its_size(tmp_path):
    path, fine = tmp_path / "sheet.pdf", 4
    assert main(["markers", "treasure_hunt_turtlebot4", "-o", str(path)]) == 0
    view = View(optical_frame((0, 0, 0), 0, 0), _lens_over_a4(fine), Stance(Point(0, 0), 0), 1.0)
    found = {}
    for page in re.findall(r"stream\n(.*?)\nendstream", path.read_text(), re.DOTALL):
        assert float(page.split()[0]) == pytest.approx(72 / 25.4)
        paper = np.full((297 * fine, 210 * fine), 255, np.uint8)
        for square in re.findall(r"^([\d. ]+) re$", page, re.MULTILINE):
            x, y, width, height = (fine * float(number) for number in square.split())
            paper[-round(y + height) : -round(y), round(x) : round(x + width)] = 0
        (seen,) = MarkerFinder(MARKERS, {0: "pencils", 1: "rakes"}).find(paper, view)
        found[seen.name] = seen.centre[0]
    assert found == pytest.approx({"pencils": 1.0, "rakes": 1.0}, abs=0.005)


def _lens_over_a4(pixels_per_millimetre):
    """From one metre."""
    focal, width, height = (pixels_per_millimetre * mm for mm in (1000, 210, 297))
    matrix = [focal, 0, width / 2, 0, focal, height / 2, 0, 0, 1]
    return lens_of(calibration(k=matrix, width=width, height=height), rectified=False)


def test_writes_no_pdf_under_the_name_of_a_picture(tmp_path):
    assert main(["markers", "blocks_world", "-o", str(tmp_path / "markers.png")]) == 2
    assert not list(tmp_path.iterdir())


def test_writes_over_no_other_file(tmp_path):
    (path := tmp_path / "thesis.pdf").write_text("years of work")
    assert main(["markers", "blocks_world", "-o", str(path)]) == 2
    assert path.read_text() == "years of work"
