"""The `fnsum` command."""

import argparse
from collections.abc import Sequence

from fnsum.cli import arguments, commands, console
from fnsum.workers import LocalWorkers


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        prog="fnsum",
        description="Turn an annual report into the 1,000 words an analyst should read.",
        epilog="Start with 'fnsum summarize report.pdf'. Each command has its own --help.",
    )
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, purpose, describe, command in (
        ("summarize", "summarise reports", arguments.describe_summarize, commands.summarize),
        ("train", "fit a method to a corpus", arguments.describe_train, commands.train),
        ("evaluate", "score summaries with ROUGE", arguments.describe_evaluate, commands.evaluate),
        ("results", "read a nightly store", arguments.describe_results, commands.results),
    ):
        subparser = subparsers.add_parser(name, help=purpose)
        describe(subparser)
        subparser.set_defaults(command=command)
    options = parser.parse_args(argv)
    return console.run(lambda: options.command(options, LocalWorkers()))
