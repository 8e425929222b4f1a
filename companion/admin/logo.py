"""The café's logo: any picture from a phone, kept as one small PNG."""

from pathlib import Path

from PIL import Image, ImageOps, ImageStat

from companion.store import make_folder, plain_errors, replacing

from .messages import Problem

MOST_PIXELS = 16_000_000  # as decoded; a JPEG is decoded at as little as an eighth of its width
SIDE = 512

_FORMATS = ("PNG", "JPEG", "WEBP", "GIF")
_LIGHT = 200


def save_logo(upload: Path, file: Path) -> None:
    """Raises Problem or StorageError, and then the old logo stays."""
    logo = _on_a_ground(_read(upload))
    make_folder(file.parent)
    with plain_errors(file.parent), replacing(file) as draft:
        logo.save(draft, "PNG")


def _read(upload: Path) -> Image.Image:
    try:
        with Image.open(upload, formats=_FORMATS) as opened:
            opened.draft("RGB", (SIDE, SIDE))
            if opened.width * opened.height > MOST_PIXELS:
                raise Image.DecompressionBombError
            picture = opened.convert("RGBA")
        picture.thumbnail((SIDE, SIDE))
        return ImageOps.exif_transpose(picture)
    except Image.DecompressionBombError:
        raise Problem("owner_cafe.too_many_pixels") from None
    except (OSError, ValueError, SyntaxError):
        raise Problem("owner_cafe.not_a_picture") from None


def _on_a_ground(logo: Image.Image) -> Image.Image:
    """It goes on a dark screen and on white paper, so it brings a ground that it shows against.

    Nothing else comes along: a photograph's file may say where it was taken.
    """
    drawn = logo.getchannel("A")
    if not drawn.getbbox():
        raise Problem("owner_cafe.not_a_picture")
    is_light = ImageStat.Stat(logo.convert("L"), drawn).mean[0] > _LIGHT
    ground = Image.new("RGB", logo.size, "black" if is_light else "white")
    ground.paste(logo, mask=drawn)
    return ground
