"""Times a peer, in the peers' own environment, and prints its CPU seconds as JSON.

Usage: peers.py luhn|lexrank|inspector|edgartools WARM_UP FILE...
"""

import json
import re
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

_SENTENCES = 40  # about 1,000 words


class Tokenizer:
    """sumy's own needs a download from NLTK. This one is quicker, so it favours sumy."""

    language = "english"

    def to_sentences(self, paragraph: str) -> list[str]:
        return re.split(r"(?<=[.!?])\s+(?=[A-Z])", paragraph)

    def to_words(self, sentence: str) -> list[str]:
        return re.findall(r"[^\W\d_]+", sentence)


def sumy(name: str, path: Path) -> object:
    from sumy.parsers.plaintext import PlaintextParser
    from sumy.summarizers.lex_rank import LexRankSummarizer
    from sumy.summarizers.luhn import LuhnSummarizer
    from sumy.utils import get_stop_words

    summarizer = {"luhn": LuhnSummarizer, "lexrank": LexRankSummarizer}[name]()
    summarizer.stop_words = get_stop_words("english")
    parser = PlaintextParser.from_string(path.read_text("utf-8"), Tokenizer())
    return summarizer(parser.document, _SENTENCES)


def inspector(path: Path) -> object:
    import pdf_inspector

    return pdf_inspector.process_pdf(str(path)).markdown


def edgartools(path: Path) -> object:
    from edgar.documents import ParserConfig, parse_html

    return parse_html(path.read_text("utf-8", "replace"), ParserConfig(form="10-K")).sections


PEERS: dict[str, Callable[[Path], object]] = {
    "luhn": partial(sumy, "luhn"),
    "lexrank": partial(sumy, "lexrank"),
    "inspector": inspector,
    "edgartools": edgartools,
}


def main(name: str, warm_up: str, *files: str) -> None:
    PEERS[name](Path(warm_up))
    started = time.process_time()
    for file in files:
        PEERS[name](Path(file))
    print(json.dumps(time.process_time() - started))


if __name__ == "__main__":
    main(*sys.argv[1:])
