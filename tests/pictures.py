from io import BytesIO

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image


def encoded(image, kind="PNG", **options):
    output = BytesIO()
    image.save(output, kind, **options)
    return output.getvalue()


def drawing(size=(60, 40), colour="red"):
    """A PNG of one colour."""
    return encoded(Image.new("RGBA", size, colour))


def picture_upload(content=None):
    return SimpleUploadedFile("picture.png", content or drawing(), "image/png")


def pixels_of(picture):
    return Image.open(BytesIO(picture.content))
