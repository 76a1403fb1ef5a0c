"""Times one of sumy's summarisers, in the peers' own environment.

Usage: peers.py luhn|lexrank REPORT...

sumy's own tokeniser needs a download from NLTK. The two regular expressions here are quicker
than it, so they favour sumy.
"""

import json
import re
import sys
import time
from pathlib import Path

from sumy.parsers.plaintext import PlaintextParser
from sumy.summarizers.lex_rank import LexRankSummarizer
from sumy.summarizers.luhn import LuhnSummarizer
from sumy.utils import get_stop_words

_SENTENCES = 40  # about 1,000 words


class Tokenizer:
    language = "english"

    def to_sentences(self, paragraph: str) -> list[str]:
        return re.split(r"(?<=[.!?])\s+(?=[A-Z])", paragraph)

    def to_words(self, sentence: str) -> list[str]:
        return re.findall(r"[^\W\d_]+", sentence)


def main(name: str, *reports: str) -> None:
    summarizer = {"luhn": LuhnSummarizer, "lexrank": LexRankSummarizer}[name]()
    summarizer.stop_words = get_stop_words("english")
    started = time.process_time()
    for report in reports:
        parser = PlaintextParser.from_string(Path(report).read_text("utf-8"), Tokenizer())
        summarizer(parser.document, _SENTENCES)
    print(json.dumps(time.process_time() - started))


if __name__ == "__main__":
    main(*sys.argv[1:])
