"""From pages of placed lines to blocks in reading order."""

from collections.abc import Iterator, Mapping
from itertools import count

from fnsum.document import Block, Role
from fnsum.layout.grids import take_tables
from fnsum.layout.headlines import with_headline_figures
from fnsum.layout.hyphens import Hyphens
from fnsum.layout.levels import Level, levels_of
from fnsum.layout.margins import placed_furniture
from fnsum.layout.order import reading_order
from fnsum.layout.paragraphs import Box, to_boxes
from fnsum.reading import Line, PlacedPage, Slot


def placed_blocks(pages: Mapping[int, PlacedPage]) -> dict[int, list[Block]]:
    levels = [levels_of(page.lines) for page in pages.values()]
    furniture = placed_furniture(list(pages.values()), levels)
    hyphens = Hyphens(lambda: (line.text for page in pages.values() for line in page.lines))
    table_numbers = count(1)
    return {
        number: _page_blocks(page, number, own, own_furniture, hyphens, table_numbers)
        for (number, page), own, own_furniture in zip(pages.items(), levels, furniture, strict=True)
    }


def _page_blocks(
    page: PlacedPage,
    number: int,
    levels: list[Level],
    furniture: list[Line],
    hyphens: Hyphens,
    table_numbers: Iterator[int],
) -> list[Block]:
    def block(text: str, lines: list[Line], box: Box) -> Block:
        usual = lines[0] if len(lines) == 1 else max(lines, key=lambda line: len(line.text))
        is_bold = usual.is_bold and all(line.is_bold for line in lines)
        width, height = page.width, page.height
        place = box.left / width, box.top / height, box.right / width, box.bottom / height
        made = Block(text, number, box.role, (), usual.size, usual.font, is_bold, place)
        made.doubtful = tuple([line.text for line in lines if line.is_doubtful])
        return made

    blocks = [block(line.text, [line], Box.of(line)) for line in furniture]
    for each in blocks:
        each.role = Role.FURNITURE
    gone = set(map(id, furniture))
    body = ([line for line in level if id(line) not in gone] for level in levels)
    tables, rest = take_tables(list(filter(None, body)))
    for box in reading_order([*with_headline_figures(to_boxes(rest)), *map(Box.of_table, tables)]):
        if box.rows is None:
            blocks.append(block(hyphens.join([line.text for line in box.lines]), box.lines, box))
            last = box.lines[-1]
            blocks[-1].ends_short = last.right < box.right - max(
                8 * last.size, (box.right - box.left) / 4
            )
            continue
        table = next(table_numbers)
        for row in box.rows:
            blocks.append(block(" ".join([line.text for line in row]), row, Box.of_table([row])))
            blocks[-1].slots = [Slot(line.text, line.left, line.right) for line in row]
            blocks[-1].table = table
    return blocks
