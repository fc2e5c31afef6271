import random
from io import BytesIO

import pikepdf
import pytest
from django import forms
from PIL import Image, ImageCms, PngImagePlugin
from weasyprint import HTML

from tests.pictures import drawing, encoded, picture_upload, pixels_of
from vuk_league.league.lock import write_lock
from vuk_league.league.models import StoredPicture
from vuk_league.league.pictures import MAX_MEGABYTES, drop_unused, store_picture
from vuk_league.league.refusals import Refusal
from vuk_league.printing.static_fetcher import StaticFetcher
from vuk_league.web.pictures import PictureField

pytestmark = pytest.mark.django_db

PHOTO = Image.frombytes("RGB", (120, 80), random.Random(1).randbytes(120 * 80 * 3))
RED, BLUE = (Image.new("RGB", (8, 8), colour) for colour in ("red", "blue"))


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP", "GIF"])
def test_picture_is_shrunk_in_proportion_and_never_enlarged(kind):
    small, whole = (store_picture(encoded(PHOTO, kind), side=side) for side in (60, 500))
    assert (small.width, small.height) == pixels_of(small).size == (60, 40)
    assert (whole.width, whole.height) == (120, 80)


def test_photo_is_turned_upright_and_loses_its_metadata():
    exif = Image.Exif()
    exif[0x0112], exif[0x013B] = 6, "Titkos Szerzo"
    upload = encoded(PHOTO, "JPEG", exif=exif, comment="Titkos") + b"Titkos"
    picture = store_picture(upload, side=500)
    assert (picture.width, picture.height, picture.content_type) == (80, 120, "image/jpeg")
    assert b"Titkos" not in picture.content


def test_drawing_keeps_its_transparency_and_loses_its_notes():
    image, notes = Image.new("RGBA", (4, 4)), PngImagePlugin.PngInfo()
    image.putpixel((1, 1), (200, 0, 0, 128))
    notes.add_text("Author", "Titkos")
    picture = store_picture(encoded(image, pnginfo=notes), side=10)
    assert pixels_of(picture).tobytes() == image.tobytes()
    assert b"Titkos" not in picture.content


@pytest.mark.parametrize(
    ("upload", "colour"),
    [
        (encoded(Image.new("CMYK", (8, 8), (0, 255, 255, 0)), "JPEG"), (255, 0, 0)),
        (encoded(Image.new("I;16", (8, 8), 0x8000)), (128, 128, 128)),
        (encoded(RED, icc_profile=b"nonsense"), (255, 0, 0)),
        (
            encoded(
                RED, icc_profile=ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
            ),
            (255, 0, 0),
        ),
    ],
    ids=["print", "16 bits", "broken profile", "profile"],
)
def test_colours_survive(upload, colour):
    stored = pixels_of(store_picture(upload, side=10))
    assert stored.getpixel((0, 0)) == pytest.approx(colour, abs=2)
    assert "icc_profile" not in stored.info


@pytest.mark.parametrize(
    ("upload", "cause"),
    [
        (lambda: b'<?xml version="1.0"?><svg xmlns="http://www.w3.org/2000/svg"/>', "SVG"),
        (lambda: b"%PDF-1.7", "not a PNG"),
        (lambda: b"", "not a PNG"),
        (lambda: encoded(PHOTO)[:2000], "damaged"),
        (lambda: encoded(PHOTO)[:20], "damaged"),
        (lambda: encoded(PHOTO, "JPEG")[:2000], "damaged"),
        (lambda: drawing() + bytes(MAX_MEGABYTES * 2**20), "larger than 20 MB"),
        (lambda: encoded(Image.new("1", (8000, 7000))), "50 million pixels"),
        (lambda: encoded(RED, "GIF", save_all=True, append_images=[BLUE]), "animated"),
        (lambda: drawing(colour=(0, 0, 0, 0)), "transparent"),
    ],
)
def test_refusal_names_the_cause_and_the_field(upload, cause):
    with pytest.raises(Refusal, match=cause) as refused:
        store_picture(upload(), side=100, field="logo")
    assert refused.value.field == "logo"
    assert not StoredPicture.objects.exists()


def test_anybody_may_fetch_and_keep_a_picture_until_it_is_dropped(client):
    picture = store_picture(drawing(), side=100)
    response = client.get(picture.url)
    assert (response.content, response["Content-Type"]) == (picture.content, "image/png")
    assert response["Cache-Control"] == "public, max-age=31536000, immutable"
    with write_lock():
        drop_unused()
    assert client.get(picture.url).status_code == 404


def test_paper_loads_a_picture_by_its_address(tmp_path):
    picture = store_picture(drawing(), side=100)
    source, base = f'<img src="{picture.url}">', f"{tmp_path.as_uri()}/"
    made = HTML(string=source, base_url=base, url_fetcher=StaticFetcher(tmp_path)).write_pdf()
    with pikepdf.open(BytesIO(made)) as pdf:
        (image,) = pdf.pages[0].Resources.XObject.values()
        assert (image.Width, image.Height) == (60, 40)


def test_field_gives_the_bytes_and_states_the_limits():
    class Upload(forms.Form):
        picture = PictureField(required=False, help_text="Square.")

    sent, empty = Upload({}, {"picture": picture_upload()}), Upload({}, {})
    assert sent.is_valid()
    assert empty.is_valid()
    assert (sent.cleaned_data["picture"], empty.cleaned_data["picture"]) == (drawing(), None)
    assert "Square. PNG, JPEG, WebP or GIF, up to 20 MB" in str(empty)
