"""Tests reading portraits in every picture format that the manual lists."""

import io

import pytest
from PIL import Image, ImageOps

from pipkeeper.exchange.pictures import portrait_from_file, read_picture
from pipkeeper.store.errors import FileProblem

COLOURS = [(255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 0)]
each_format = pytest.mark.parametrize(
    ("kind", "options"),
    [
        ("png", {}),
        ("jpeg", {}),
        ("jpeg", {"progressive": True}),
        ("webp", {}),
        ("webp", {"lossless": True}),
        ("gif", {}),
        ("bmp", {}),
        ("tiff", {}),
        ("tiff", {"compression": "tiff_lzw"}),
    ],
    ids=str,
)
# Qt's decoders log warnings about damaged pictures, which would fail the test.
ignore_qt_warnings = pytest.mark.qt_log_level_fail("NO")


def quartered(kind, size=(80, 40), **options):
    """Return a picture file whose four quarters have four different colours."""
    small, content = Image.new("RGB", (2, 2)), io.BytesIO()
    small.putdata(COLOURS)
    small.resize(size, Image.Resampling.NEAREST).save(content, kind, **options)
    return content.getvalue()


def size_and_colours(picture):
    """Return a picture's size, and the pure colour that is nearest to each quarter."""
    quarters = picture.convert("RGB").resize((2, 2), Image.Resampling.NEAREST)
    pixels = [quarters.getpixel((x, y)) for y in (0, 1) for x in (0, 1)]
    return picture.size, [tuple(255 if part > 127 else 0 for part in pixel) for pixel in pixels]


def exif_with_orientation(orientation, order="<"):
    """Return EXIF data that gives this orientation, in this byte order."""
    exif = Image.Exif()
    exif.endian = order
    exif[271], exif[274] = "A camera", orientation
    return exif.tobytes()


@pytest.fixture
def portrait(qapp, tmp_path):
    """Return a function that makes a portrait from the bytes of a picture file."""

    def made_from(content):
        (tmp_path / "me").write_bytes(content)
        return Image.open(io.BytesIO(portrait_from_file(tmp_path / "me")))

    return made_from


@each_format
@pytest.mark.parametrize(("size", "kept"), [((80, 40), (80, 40)), ((1280, 800), (640, 400))])
def test_a_good_picture_becomes_a_portrait(portrait, kind, options, size, kept):
    assert size_and_colours(portrait(quartered(kind, size, **options))) == (kept, COLOURS)


def test_transparency_is_kept(portrait):
    content = io.BytesIO()
    Image.new("RGBA", (4, 4), (255, 0, 0, 0)).save(content, "tiff")
    assert portrait(content.getvalue()).getpixel((0, 0))[3] == 0


@ignore_qt_warnings
@each_format
def test_a_picture_cut_short_is_refused_or_gives_what_there_is(portrait, kind, options):
    whole, refused = quartered(kind, **options), {}
    for length in [*range(20), *range(20, len(whole), len(whole) // 50 + 1)]:
        try:
            assert portrait(whole[:length]).size == (80, 40)
        except FileProblem as problem:
            refused[length] = problem.cause
    assert refused[0].startswith("It is not a PNG")
    assert refused[19] == "The picture is damaged."


@ignore_qt_warnings
def test_a_refusal_can_be_kept_and_dropped_later(qapp):
    """Check that freeing the traceback, which holds the reader's variables, does not crash."""
    with pytest.raises(ValueError, match="damaged") as refusal:
        read_picture(quartered("tiff")[:-100])
    del refusal


@pytest.mark.parametrize("kind", ["png", "jpeg", "webp", "tiff"])
@pytest.mark.parametrize("order", ["<", ">"])
@pytest.mark.parametrize("orientation", range(1, 9))
def test_a_portrait_is_turned_upright(portrait, kind, order, orientation):
    exif = exif_with_orientation(orientation, order)
    upright = ImageOps.exif_transpose(Image.open(io.BytesIO(quartered("png", exif=exif))))
    assert size_and_colours(portrait(quartered(kind, exif=exif))) == size_and_colours(upright)


@ignore_qt_warnings
@pytest.mark.parametrize("kind", ["png", "webp"])
@pytest.mark.parametrize(
    "exif", [exif_with_orientation(9), exif_with_orientation(6)[:12], b"II*\0\xff\xff\xff\xff"]
)
def test_damaged_exif_leaves_the_picture_as_it_is(portrait, kind, exif):
    assert size_and_colours(portrait(quartered(kind, exif=exif))) == ((80, 40), COLOURS)
