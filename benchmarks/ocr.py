"""What OCR costs, and scans made from typed PDFs to see what it loses.

Usage: ocr.py cost SCAN...       prints JSON records, and the CPU times to standard error
       ocr.py rasterise DIR PDF...
"""

import io
import json
import sys
import time
from pathlib import Path
from unittest import mock

import pypdfium2
import tesserocr
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from fnsum.ocr_setup import language_data
from fnsum.pipeline import Summarizer
from fnsum.readers.pdf.ocr.words import DPI, SCALE


def tesseract_alone(path: Path) -> float:
    """CPU seconds with its default settings, on pages that are drawn already."""
    seconds = 0.0
    with tesserocr.PyTessBaseAPI(str(language_data())) as api:
        for page in pypdfium2.PdfDocument(path):
            api.SetImage(page.render(SCALE, grayscale=True).to_pil())
            api.SetSourceResolution(DPI)
            started = time.process_time()
            api.GetUTF8Text()
            seconds += time.process_time() - started
    return seconds


def cost(paths: list[Path]) -> None:
    summarizer = Summarizer.create()
    for path in paths:
        started = time.process_time()
        with mock.patch("fnsum.pipeline.apart", lambda work: work()):  # so that it is timed here
            record = summarizer.summarize(path)
        whole = time.process_time() - started
        print(json.dumps(record.to_record()), flush=True)
        alone = tesseract_alone(path)
        print(f"{whole:.1f} s, Tesseract alone {alone:.1f} s: {whole / alone:.2f}", file=sys.stderr)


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
    files = list(map(Path, sys.argv[2:]))
    if sys.argv[1] == "cost":
        cost(files)
    else:
        rasterise(files[0], files[1:])
