"""Reads a PDF back with tools that had no part in making it."""

import pypdfium2
import zxingcpp


def page_texts(pdf):
    """Each page's text, with every run of white space as one space."""
    with pypdfium2.PdfDocument(pdf) as document:
        return [" ".join(page.get_textpage().get_text_bounded().split()) for page in document]


def whole_text(pdf):
    return " ".join(page_texts(pdf))


def page_sizes_mm(pdf):
    with pypdfium2.PdfDocument(pdf) as document:
        return {tuple(round(side / 72 * 25.4) for side in page.get_size()) for page in document}


def half_texts(pdf):
    """The text on the left and on the right half of each page."""
    halves = []
    with pypdfium2.PdfDocument(pdf) as document:
        for page in document:
            middle, text = page.get_width() / 2, page.get_textpage()
            sides = text.get_text_bounded(right=middle), text.get_text_bounded(left=middle)
            halves.append(tuple(" ".join(side.split()) for side in sides))
    return halves


def qr_codes(pdf, page):
    """What a scanner reads from a coarse grey print of a page."""
    with pypdfium2.PdfDocument(pdf) as document:
        image = document[page].render(scale=120 / 72, grayscale=True).to_pil()
        return sorted(code.text for code in zxingcpp.read_barcodes(image))


def letter_boxes(pdf, page):
    """Each printed letter with its left, bottom, right and top, in millimetres."""
    with pypdfium2.PdfDocument(pdf) as document:
        text = document[page].get_textpage()
        letters = [(text.get_text_range(index, 1), index) for index in range(text.count_chars())]
        return [
            (letter, *(edge / 72 * 25.4 for edge in text.get_charbox(index)))
            for letter, index in letters
            if letter.strip()
        ]


def greys(pdf, page, *, dots_per_mm):
    """A page as rows of grey levels, from black at 0 to white at 255."""
    with pypdfium2.PdfDocument(pdf) as document:
        bitmap = document[page].render(scale=dots_per_mm * 25.4 / 72, grayscale=True)
        return bitmap.to_numpy().squeeze().copy()
