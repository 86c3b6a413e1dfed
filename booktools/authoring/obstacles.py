"""What stops a command before it writes: pages out of place, and typing that it would undo."""

from collections.abc import Iterator

from booktools.authoring.navigation import SEAL
from booktools.checks.structure import syntax_faults
from booktools.source.editions import page_names
from booktools.source.markup import LEFT_ALONE, MENTION, block_of, mentioned
from booktools.source.notebooks import (
    GENERATED,
    as_written,
    cell_fingerprint,
    cell_label,
    is_generated_link,
    notebook_paths,
    read_stored,
)


def obstacles(edition: str) -> Iterator[str]:
    stored = {path.stem: read_stored(path) for path in notebook_paths(edition)}
    listed = page_names(edition)
    for page in sorted(stored.keys() - listed):
        yield f"book/{edition}/{page}.ipynb is not in _toc.yml: list it, or move it out of book/"
    for page in dict.fromkeys(listed) if edition == "en" else ():
        if page not in stored:
            yield f"_toc.yml lists book/en/{page}, and there is no such notebook"
        if listed.count(page) > 1:
            yield f"_toc.yml lists book/en/{page} more than once"
    unnumbered = {
        f"{page}.ipynb#cell-id={cell.id}": cell.cell_type
        for page, notebook in stored.items()
        for cell in notebook.cells
        if not ((block := block_of(cell.source)) and block.number)
    }
    for page, notebook in stored.items():
        for cell in notebook.cells:
            where = f"{edition}/{page}: {cell_label(cell)}"
            if cell.id.startswith(GENERATED):
                if cell.metadata.get(SEAL) not in (None, cell_fingerprint(cell)):
                    yield (
                        f"{where} is generated, and has been typed in: "
                        "move your text to a cell of your own, and delete this one"
                    )
                continue
            for link in filter(is_generated_link, LEFT_ALONE.finditer(cell.source)):
                target = link["address"].replace("#", f"{page}.ipynb#", link["address"][0] == "#")
                mention = MENTION.fullmatch(link["words"])
                if not mention or target not in unnumbered:
                    continue
                if (mentioned(mention).kind, unnumbered[target]) != ("figure", "code"):
                    yield (
                        f"{where} links {link['words']} to another cell, and a mention always "
                        "leads to what it names: reword the link, or remove its address"
                    )
        written = as_written(notebook)
        if not any(c.cell_type == "markdown" and c.source[:2] == "# " for c in written.cells[:1]):
            yield f"{edition}/{page}: begin with a Markdown cell that holds the title, after '# '"
        yield from (f"{edition}/{page}: {fault}" for fault in syntax_faults(written))
