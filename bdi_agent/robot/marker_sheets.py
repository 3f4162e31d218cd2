"""Lays markers out on paper at their true size, as a PDF. Lengths here are in millimetres."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from bdi_agent.robot.markers import draw_marker
from bdi_agent.robot.sections import Markers

TITLE = "bdi_agent markers"

_PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4), "a3": (297.0, 420.0)}
_POINTS = 72 / 25.4
_MARGIN = 4.0
_CAPTION = 6.0
_FOOT = 20.0
_RULER = 100
_SIDES_OF_A_CUBE = 4


def marker_sheets(markers: Markers, names: Mapping[int, str], paper: str) -> bytes:
    """Raises ValueError if a marker with its white surround does not fit the paper."""
    width, height = _PAPERS[paper]
    cells = int(markers.dictionary[len("DICT_")]) + 2
    tile = 1000 * (markers.cube or markers.size * (cells + 2) / cells)
    columns = int((width - 2 * _MARGIN) // tile)
    rows = int((height - 2 * _MARGIN - _FOOT) // (tile + _CAPTION))
    if not columns or not rows:
        raise ValueError(f"a marker needs a square of {tile:.0f} mm, which does not fit on {paper}")
    tiles = [n for n in names for _ in range(_SIDES_OF_A_CUBE if markers.cube else 1)]
    pages = []
    for first in range(0, len(tiles), columns * rows):
        drawn = [f"{_POINTS:.6f} 0 0 {_POINTS:.6f} 0 0 cm 0.1 w", *_ruler((width - _RULER) / 2)]
        for index, number in enumerate(tiles[first : first + columns * rows]):
            row, column = divmod(index, columns)
            left = (width - columns * tile) / 2 + column * tile
            bottom = height - 2 * _MARGIN - (row + 1) * (tile + _CAPTION)
            caption = f"{names[number]}: id {number}, {markers.dictionary}"
            drawn.append(_text(left + 1, bottom + tile + 1.5, min(3.0, tile / 20), caption))
            drawn.append(f"0.7 G {left:.3f} {bottom:.3f} {tile:.3f} {tile:.3f} re S")
            drawn += _marker(markers, number, cells, left + tile / 2, bottom + tile / 2)
        pages.append("\n".join(drawn))
    return _pdf(pages, width * _POINTS, height * _POINTS)


def _marker(markers: Markers, number: int, cells: int, x: float, y: float) -> Iterator[str]:
    """One fill for all its cells, so that no seams show between them."""
    cell = 1000 * markers.size / cells
    for row, column in np.argwhere(draw_marker(markers, number, cells) == 0):
        left, bottom = x + (column - cells / 2) * cell, y + (cells / 2 - row - 1) * cell
        yield f"{left:.4f} {bottom:.4f} {cell:.4f} {cell:.4f} re"
    yield "f"


def _ruler(left: float) -> Iterator[str]:
    yield f"0 G {left} 14 m {left + _RULER} 14 l"
    yield from (f"{left + at} 14 m {left + at} 16 l" for at in range(0, _RULER + 1, 10))
    yield "S"
    yield _text(
        left, 10, 3.0, f"This line is {_RULER} mm long. If not, print at 100%, with no scaling."
    )


def _text(x: float, y: float, size: float, text: str) -> str:
    written = text.encode("cp1252", errors="replace").hex()
    return f"BT /F {size:.2f} Tf {x:.3f} {y:.3f} Td <{written}> Tj ET"


def _pdf(pages: Sequence[str], width: float, height: float) -> bytes:
    first_page = 5
    kids = " ".join(f"{first_page + 2 * index} 0 R" for index in range(len(pages)))
    objects = [
        "<< /Type /Catalog /Pages 2 0 R /ViewerPreferences << /PrintScaling /None >> >>",
        f"<< /Type /Pages /Kids [{kids}] /Count {len(pages)} >>",
        "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding /WinAnsiEncoding >>",
        f"<< /Title ({TITLE}) >>",
    ]
    for page in pages:
        objects.append(
            f"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 {width:.3f} {height:.3f}] "
            f"/Resources << /Font << /F 3 0 R >> >> /Contents {len(objects) + 2} 0 R >>"
        )
        objects.append(f"<< /Length {len(page)} >>\nstream\n{page}\nendstream")
    body, index = "%PDF-1.6\n", "0000000000 65535 f \n"
    for number, content in enumerate(objects, start=1):
        index += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{content}\nendobj\n"
    size = len(objects) + 1
    trailer = (
        f"trailer\n<< /Size {size} /Root 1 0 R /Info 4 0 R >>\nstartxref\n{len(body)}\n%%EOF\n"
    )
    return f"{body}xref\n0 {size}\n{index}{trailer}".encode()
