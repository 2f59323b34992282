"""MkDocs hooks that make a site of pages which are written to be read in the repository.

The README becomes the home page. A file outside docs/ that a page links to becomes a page too.
Headings that name a language become tabs.
"""

import os
import re
import textwrap
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.pages import Page

ROOT = Path(__file__).resolve().parents[2]
DOCS = ROOT / "docs"
README = ROOT / "README.md"
# The first alternative passes over code, which may look like a link.
LINK = re.compile(
    r"^```.*?^```|`[^`\n]+`|\]\((?P<path>[^)#:\s]+)(?=[)#])", re.DOTALL | re.MULTILINE
)
LANGUAGE_SECTION = re.compile(
    r"^### (Python|Java|Rust)\n((?:```.*?^```\n|(?!#)[^\n]*\n)*)", re.DOTALL | re.MULTILINE
)


def site_path(source: Path) -> str:
    if source == README:
        return "index.md"
    if source.is_relative_to(DOCS):
        return source.relative_to(DOCS).as_posix()
    return f"source/{source.relative_to(ROOT).as_posix()}.md"


def markdown_of(source: Path) -> str:
    name = source.relative_to(ROOT).as_posix()
    if source.is_dir():
        entries = sorted(entry.name for entry in source.iterdir())
        return f"# {name}\n\n" + "".join(f"- `{entry}`\n" for entry in entries)
    text = source.read_text(encoding="utf-8")
    if source.suffix == ".md":
        return text
    return (
        f"---\nsearch: {{exclude: true}}\n---\n# {name}\n\n````{source.suffix[1:]}\n{text}\n````\n"
    )


def with_site_links(source: Path, linked: set[Path]) -> str:
    """The page with its links changed to the site's paths. Their targets are added to `linked`."""

    def relink(link: re.Match[str]) -> str:
        target = (source.parent / (link["path"] or "")).resolve()
        if not link["path"] or not target.exists():
            return link[0]  # MkDocs reports a link that leads nowhere.
        linked.add(target)
        return "](" + os.path.relpath(site_path(target), os.path.dirname(site_path(source)) or ".")

    text = markdown_of(source)
    return LINK.sub(relink, text) if source.suffix == ".md" else text


def on_files(files: Files, config: MkDocsConfig) -> Files:
    linked, done = {README, *DOCS.glob("*.md")}, set[Path]()
    while remaining := linked - done:
        source = min(remaining)
        done.add(source)
        if source.is_relative_to(DOCS) and source.suffix != ".md":
            continue
        if original := files.get_file_from_path(site_path(source)):
            files.remove(original)
        is_in_nav = source == README or source.is_relative_to(DOCS)
        inclusion = InclusionLevel.INCLUDED if is_in_nav else InclusionLevel.NOT_IN_NAV
        text = with_site_links(source, linked)
        files.append(File.generated(config, site_path(source), content=text, inclusion=inclusion))

    references = Path(config.extra["references"])
    for path in filter(Path.is_file, sorted(references.rglob("*"))):
        if path.suffix != ".md":  # Javadoc has licences in Markdown, which are no pages of ours.
            name = f"reference/{path.relative_to(references).as_posix()}"
            files.append(File.generated(config, name, abs_src_path=str(path)))
    return files


def on_page_markdown(markdown: str, page: Page, **_: object) -> str:
    if page.file.src_uri.startswith("source/"):
        return markdown
    return LANGUAGE_SECTION.sub(
        lambda section: f'=== "{section[1]}"\n{textwrap.indent(section[2], "    ")}',
        markdown + "\n",
    )
