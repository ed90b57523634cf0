"""Tests how much room a stored picture takes, and how sharp it stays."""

import io
import random

import pytest
from PIL import Image, ImageChops, ImageDraw, ImageStat

from pipkeeper.exchange.pictures import PAGE_PICTURE_SIDE, picture_to_store

pytestmark = pytest.mark.usefixtures("qapp")


def stored(picture, kind="png", **options):
    """Return the bytes that are kept of a page's picture."""
    content = io.BytesIO()
    picture.save(content, kind, **options)
    return picture_to_store(content.getvalue(), PAGE_PICTURE_SIDE)


def painting(size=(400, 300)):
    """Return a picture with soft detail all over."""
    return Image.frombytes("RGB", (80, 60), random.Random(1).randbytes(80 * 60 * 3)).resize(size)


@pytest.mark.parametrize(
    ("kind", "mode", "alpha"),
    [
        ("png", "RGBA", 255),
        ("png", "RGBA", 254),
        ("png", "LA", 255),
        ("tiff", "RGBA", 255),
        ("webp", "RGBA", 254),
        ("bmp", "RGBA", 255),
    ],
)
def test_an_opaque_picture_takes_no_more_room_than_a_jpeg(kind, mode, alpha):
    picture, jpeg = painting((401, 300)).convert(mode), io.BytesIO()
    picture.putalpha(alpha)
    picture.convert("RGB").save(jpeg, "jpeg", quality=90)
    assert len(stored(picture, kind, lossless=True)) <= 1.02 * len(jpeg.getvalue())


def test_one_clear_pixel_is_kept():
    picture = painting().convert("RGBA")
    picture.putpixel((399, 299), (0, 0, 0, 0))
    assert Image.open(io.BytesIO(stored(picture))).getpixel((399, 299))[3] == 0


def lettered(paper, scale=1):
    """Return a map with a fine grid, and labels 14 pixels high on a full screen."""
    pen = ImageDraw.Draw(paper)
    for x in range(0, paper.width, 160 * scale):
        pen.line((x, 0, x, paper.height), "black", scale)
        for y in range(0, paper.height, 120 * scale):
            pen.text((x + 9, y), "Toll bridge, 18", "black", font_size=14 * scale)
    return paper


def test_a_drawn_map_is_kept_dot_for_dot():
    drawn = lettered(Image.new("RGBA", (1920, 1080), "wheat"))
    assert Image.open(io.BytesIO(stored(drawn))).convert("RGBA").tobytes() == drawn.tobytes()


@pytest.mark.parametrize("kind", ["png", "jpeg"])
def test_a_large_painted_map_is_as_sharp_as_the_screen_can_show(kind):
    large = lettered(painting((3840, 2160)), 2)
    kept = Image.open(io.BytesIO(stored(large, kind, compress_level=1, quality=95)))
    assert kept.size == (1920, 1080)
    error = ImageChops.difference(kept.convert("L"), large.reduce(2).convert("L"))
    assert ImageStat.Stat(error).rms[0] < 3
