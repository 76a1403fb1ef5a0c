"""Scans made from typed PDFs, to see what OCR loses.

Usage: ocr.py DIR PDF...
"""

import io
import sys
from pathlib import Path

import pypdfium2
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from fnsum.readers.pdf.ocr.words import SCALE


def rasterise(folder: Path, paths: list[Path]) -> None:
    folder.mkdir(exist_ok=True)
    for path in paths:
        canvas = Canvas(str(folder / path.name))
        for page in pypdfium2.PdfDocument(path):
            picture = io.BytesIO()
            page.render(SCALE, grayscale=True).to_pil().save(picture, "JPEG", quality=75)
            canvas.setPageSize(page.get_size())
            canvas.drawImage(ImageReader(io.BytesIO(picture.getvalue())), 0, 0, *page.get_size())
            canvas.showPage()
        canvas.save()


if __name__ == "__main__":
    rasterise(Path(sys.argv[1]), list(map(Path, sys.argv[2:])))
