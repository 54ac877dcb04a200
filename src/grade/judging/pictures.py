"""Pictures as the reports show them."""
import io
from pathlib import Path

from PIL import Image

from ..scene import Size

CHECKED_SIZE = (200, 200)  # For a scene that does not state its size.
THUMBNAIL_SIZE = (256, 256)
SHOWN_SIZE = (3072, 1024)  # This has room for three pictures side by side.

Image.preinit()  # Otherwise the process of each student would import the readers again.


def read_image(path: Path) -> Image.Image:
    with Image.open(path) as file:
        return file.convert("RGB")


def shrunk(picture: Image.Image, most: Size) -> Image.Image:
    if picture.width > most[0] or picture.height > most[1]:
        (picture := picture.copy()).thumbnail(most, Image.BOX, reducing_gap=1)
    return picture


def as_png(picture: Image.Image) -> bytes:
    shrunk(picture, SHOWN_SIZE).save(png := io.BytesIO(), "PNG", compress_level=2)
    return png.getvalue()
