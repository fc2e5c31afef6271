"""The publisher's pictures. Only pixels are kept of an upload, so it can carry nothing else."""

import warnings
from io import BytesIO

from django.db.models import Exists, ManyToOneRel, OuterRef
from django.utils.translation import gettext as _
from PIL import Image, ImageCms, ImageFile, ImageOps, UnidentifiedImageError

from vuk_league.league.lock import assert_locked
from vuk_league.league.models import StoredPicture
from vuk_league.league.refusals import Refusal

MAX_MEGABYTES = 20
MAX_MEGAPIXELS = 50
FORMATS = ("PNG", "JPEG", "WEBP", "GIF")
_SIGNATURES = (b"\x89PNG", b"\xff\xd8\xff", b"GIF8")
_BROKEN = (OSError, ValueError, EOFError, SyntaxError, TypeError, KeyError, IndexError)
"""What the decoders raise for bytes that make no sense."""
_MAX_DRAWING_COLOURS = 4096
"""With more it is a photo or a painting, which JPEG stores in a tenth of the room."""


def store_picture(content: bytes, *, side: int, field: str = "picture") -> StoredPicture:
    """A new picture, shrunk until neither side is longer than `side`. A refusal names `field`.

    Point something at it before the write lock is let go, or `drop_unused` may take it.
    """
    try:
        image = _decoded(content, side)
    except Refusal as refusal:
        raise Refusal(refusal.message, field=field) from refusal
    return store_image(image)


def store_image(image: Image.Image) -> StoredPicture:
    """The same for RGBA pixels that the site has drawn itself."""
    is_opaque = image.getchannel("A").getextrema()[0] == 255
    pixels = Image.frombytes("RGBA", image.size, image.tobytes())  # leaves the metadata behind
    if is_opaque:
        pixels = pixels.convert("RGB")
    output = BytesIO()
    if is_opaque and pixels.getcolors(_MAX_DRAWING_COLOURS) is None:
        pixels.save(output, kind := "jpeg", quality=90, subsampling=0)
    else:
        pixels.save(output, kind := "png")
    return StoredPicture.objects.create(
        content=output.getvalue(),
        content_type=f"image/{kind}",
        width=image.width,
        height=image.height,
    )


def drop_unused() -> None:
    """Deletes the pictures that no table points at. Call it after replacing or removing one."""
    assert_locked()
    unused = StoredPicture.objects.only("pk")
    for relation in StoredPicture._meta.get_fields(include_hidden=True):
        if isinstance(relation, ManyToOneRel):
            users = relation.field.model._base_manager
            unused = unused.filter(~Exists(users.filter(**{relation.field.name: OuterRef("pk")})))
    unused.delete()


def _decoded(content: bytes, side: int) -> Image.Image:
    if len(content) > MAX_MEGABYTES * 2**20:
        raise Refusal(
            _("The file is larger than %(limit)s MB. Save the picture in a smaller size.")
            % {"limit": MAX_MEGABYTES}
        )
    ImageFile.LOAD_TRUNCATED_IMAGES = False  # importing WeasyPrint turns it on for everybody
    try:
        # Pillow warns of odd metadata, and of sizes that are refused here anyway.
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(BytesIO(content), formats=FORMATS)
            if image.width * image.height > MAX_MEGAPIXELS * 10**6:
                raise Image.DecompressionBombError
            # The further frames of a phone's photo (MPO) are previews and depth maps.
            if image.format != "MPO" and getattr(image, "is_animated", False):
                raise Refusal(_("The picture is animated. Choose a still one."))
            image.draft(None, (2 * side, 2 * side))
            ImageOps.exif_transpose(image, in_place=True)
            pixels = _in_screen_colours(image)
    except Image.DecompressionBombError as error:
        raise Refusal(
            _("The picture has more than %(limit)s million pixels. Save it in a smaller size.")
            % {"limit": MAX_MEGAPIXELS}
        ) from error
    except _BROKEN as error:
        is_foreign = isinstance(error, UnidentifiedImageError)
        raise Refusal(_why_unreadable(content, is_foreign=is_foreign)) from error
    if pixels.getbbox() is None:
        raise Refusal(_("The picture is wholly transparent, so nothing would show."))
    pixels.thumbnail((side, side), Image.Resampling.LANCZOS)
    return pixels


def _why_unreadable(content: bytes, *, is_foreign: bool) -> str:
    if not is_foreign or content.startswith(_SIGNATURES):
        return _("The picture is damaged or incomplete. Save it again, and choose the new file.")
    if b"<svg" in content[:4096].lower():
        return _("An SVG file can hold programs, so it cannot be used. Save the picture as PNG.")
    return _("This is not a PNG, JPEG, WebP or GIF picture. Save it in one of these formats.")


def _in_screen_colours(image: Image.Image) -> Image.Image:
    """As RGBA. The colour profile is dropped, so it is applied first: printers' files are CMYK."""
    profile = image.info.get("icc_profile")
    if image.mode.startswith("I"):  # 16 bits of grey, which `convert` would clip to white
        image = image.point(lambda level: level / 256)
    if profile and image.mode in ("RGB", "RGBA", "CMYK"):
        try:
            screen = ImageCms.createProfile("sRGB")
            mode = "RGB" if image.mode == "CMYK" else image.mode
            converted = ImageCms.profileToProfile(image, BytesIO(profile), screen, outputMode=mode)
        except ImageCms.PyCMSError:
            converted = None  # browsers too ignore a profile that they cannot read
        image = converted or image
    return image.convert("RGBA")
