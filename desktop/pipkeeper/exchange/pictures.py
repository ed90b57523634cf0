"""Loads pictures for portraits and notebook pages, turned upright and scaled down."""

import re
import struct
from contextlib import suppress
from pathlib import Path

import shiboken6
from PySide6.QtCore import QBuffer, QByteArray, QIODevice, QSize, Qt
from PySide6.QtGui import QImage, QImageReader, QImageWriter, QTransform

from pipkeeper.exchange.picture_formats import readable_format
from pipkeeper.i18n import N_, _
from pipkeeper.store.errors import FileProblem, reporting_file_problems

# Translators: a filter in a file dialog. Keep what is in the brackets as it is.
PICTURE_FILES = N_("Pictures (*.png *.jpg *.jpeg *.jfif *.webp *.gif *.bmp *.tif *.tiff)")
# The longest side that is kept. A page's picture may fill a 1920×1080 screen, dot for dot.
PORTRAIT_SIDE = 640
PAGE_PICTURE_SIDE = 1920

_LARGEST_FILE = 50_000_000
_MOST_PIXELS = 120_000_000
_JPEG_QUALITY = 90
_DOTS_PER_METRE = 3780
# Nobody sees through these, and some painting programs leave them where they mean 255.
_OPAQUE_ALPHAS = bytes(range(250, 256))
# The head of a PNG's or a WebP's EXIF chunk, up to its table, which opens with its byte order.
_EXIF = re.compile(rb"(?:eXIf|EXIF....)(?:Exif\0\0)?(?=II\*\0|MM\0\*)", re.DOTALL)
_ORIENTATION_TAG = 274
# For each EXIF orientation, the matrix that sets the picture upright.
_UPRIGHT = {
    2: (-1, 0, 0, 1),
    3: (-1, 0, 0, -1),
    4: (1, 0, 0, -1),
    5: (0, 1, 1, 0),
    6: (0, 1, -1, 0),
    7: (0, -1, -1, 0),
    8: (0, -1, 1, 0),
}


def portrait_from_file(path: Path, longest: int = PORTRAIT_SIDE) -> bytes:
    """Read a picture file, and return it upright and scaled down, as PNG or JPEG bytes."""
    with reporting_file_problems(path), path.open("rb") as file:
        content = file.read(_LARGEST_FILE + 1)
    if len(content) > _LARGEST_FILE:
        raise FileProblem(
            path, _("A picture may be {limit} MB at most.").format(limit=_LARGEST_FILE // 10**6)
        )
    try:
        return picture_to_store(content, longest)
    except ValueError as error:
        raise FileProblem(path, str(error)) from error


def picture_to_store(content: bytes, longest: int = PORTRAIT_SIDE) -> bytes:
    """Return a picture upright and scaled down, and no larger than a JPEG unless it is see-through.

    Raise ValueError with the cause if it cannot be read.
    """
    image = read_picture(content, longest)
    # Qt would record the screen's resolution, and a picture's key would then vary with the screen.
    image.setDotsPerMeterX(_DOTS_PER_METRE)
    image.setDotsPerMeterY(_DOTS_PER_METRE)
    if _is_see_through(image):
        return _encoded(image, b"png")
    image = image.convertToFormat(QImage.Format.Format_RGB32)
    jpeg = _encoded(image, b"jpeg", _JPEG_QUALITY)
    # A drawn map is often smaller as a PNG, and sharper. That is slow to find out, so it is tried
    # only where the file's own size gives hope.
    if readable_format(content) != b"jpeg" and len(content) < 2 * len(jpeg):
        return min(_encoded(image, b"png"), jpeg, key=len)
    return jpeg


def read_picture(content: bytes, longest: int = PORTRAIT_SIDE) -> QImage:
    """Decode a picture, upright and with no side over `longest` pixels.

    Raise ValueError with the cause if it cannot be read.
    """
    kind = readable_format(content)
    if kind is None:
        raise ValueError(
            _("It is not a PNG, JPEG, WebP, GIF, BMP or TIFF picture. Save it as one of those.")
        )
    buffer = QBuffer()
    buffer.setData(content)
    buffer.open(QIODevice.OpenModeFlag.ReadOnly)
    reader = QImageReader(buffer, QByteArray(kind))
    try:
        image = _read_scaled_down(reader, longest)
        # Qt turns a JPEG or a TIFF by itself.
        may_need_turning = kind in (b"png", b"webp") and not reader.transformation()
    finally:
        # A reader uses its buffer as it is freed, and Python may free the buffer first.
        shiboken6.delete(reader)
    matrix = _UPRIGHT.get(_exif_orientation(content)) if may_need_turning else None
    return image.transformed(QTransform(*matrix, 0, 0)) if matrix else image


def square_portrait(content: bytes, side: int) -> QImage:
    """Return a picture cropped to a square, or a null image if it cannot be read.

    A tall picture keeps its upper part, where a face usually is.
    """
    try:
        image = read_picture(content)
    except ValueError:
        return QImage()
    least = min(image.width(), image.height())
    square = image.copy((image.width() - least) // 2, (image.height() - least) // 4, least, least)
    return square.scaled(side, side, mode=Qt.TransformationMode.SmoothTransformation)


def _is_see_through(image: QImage) -> bool:
    """Return whether any of a picture is transparent. Many have an alpha channel and no need."""
    if not image.hasAlphaChannel():
        return False
    pixels = image.convertToFormat(QImage.Format.Format_RGBA8888)
    return bool(bytes(pixels.constBits())[3::4].translate(None, _OPAQUE_ALPHAS))


def _encoded(image: QImage, kind: bytes, quality: int = -1) -> bytes:
    """Return a picture as the bytes of a file. A quality of -1 is the format's own default."""
    buffer = QBuffer()
    writer = QImageWriter(buffer, QByteArray(kind))
    writer.setQuality(quality)
    writer.write(image)
    # A writer uses its buffer as it is freed, and Python may free the buffer first.
    shiboken6.delete(writer)
    return bytes(buffer.data().data())


def _read_scaled_down(reader: QImageReader, longest: int) -> QImage:
    """Decode a picture, scaling it down so that no side is over `longest` pixels."""
    reader.setAutoDetectImageFormat(False)
    size = reader.size()
    if size.width() * size.height() > _MOST_PIXELS:
        raise ValueError(
            _("A picture may have {limit} megapixels at most.").format(limit=_MOST_PIXELS // 10**6)
        )
    QImageReader.setAllocationLimit(1024)
    reader.setAutoTransform(True)
    if max(size.width(), size.height()) > longest:
        smaller = size.scaled(longest, longest, Qt.AspectRatioMode.KeepAspectRatio)
        reader.setScaledSize(smaller.expandedTo(QSize(1, 1)))
    image = reader.read()
    if image.isNull():
        raise ValueError(_("The picture is damaged."))
    return image


def _exif_orientation(content: bytes) -> int:
    """Return the picture's EXIF orientation, or 1 (upright) if it is missing or damaged."""
    if chunk := _EXIF.search(content):
        exif = content[chunk.end() :]
        order = "<" if exif.startswith(b"II") else ">"
        with suppress(struct.error):
            (table,) = struct.unpack_from(f"{order}I", exif, 4)
            (entries,) = struct.unpack_from(f"{order}H", exif, table)
            for index in range(entries):
                tag, value = struct.unpack_from(f"{order}H6xH", exif, table + 2 + 12 * index)
                if tag == _ORIENTATION_TAG:
                    return int(value)
    return 1
