"""A summary as paragraphs to read. It holds the summary's words and no others."""

from fnsum.document import Summary


def paragraphs(summary: Summary) -> str:
    blocks: list[str] = []
    for passage in summary.passages:
        words = " ".join(passage.text.split())
        if passage.role == "continuation":
            blocks[-1] += f" {words}"
        else:
            blocks.append(words)
    return "\n\n".join(blocks)


def one_line(name: str | None) -> str:
    """A file's name may hold line breaks and terminal codes."""
    return "".join(character if character.isprintable() else "?" for character in name or "")
