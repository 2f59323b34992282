"""Prints every public item of the crate with its signature, and fails on an unsafe one that does
not say what it needs. It reads rustdoc's pages, since its JSON is not stable.

Usage: list_surface.py DOC_FOLDER
"""

import html
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

AUTO_TRAITS = re.compile(r"impl(<.*?>)? !?(Send|Sync|Unpin) ")
# A derive implements these traits too, and they differ between compilers, so they are left out.
COMPILER_TRAITS = re.compile(r"impl(<.*?>)? (Structural\w+|TrivialClone) ")


def plain(markup: str) -> str:
    """A declaration on one line, however rustdoc has wrapped and decorated it."""
    markup = re.sub(r"<summary.*?</summary>|// [^\n]*|\b_: |ⓘ", "", markup.replace("<div", " <div"))
    text = " ".join(html.unescape(re.sub(r"<[^>]*>", "", markup)).split())
    text = re.sub(r"#\[(?!non_exhaustive).*?\] ?", "", text)
    # The values of constants are tested against the headers.
    text = re.sub(r"^(pub const \w+: .*?) = .*", r"\1", text)
    text = re.sub(r",? ?\)", ")", text.replace("( ", "(").replace(", }", " }"))
    return text.rstrip(",; ").replace("pub ", "")


def sections(page: str) -> dict[str, str]:
    """The parts of a page by their headings' ids. The text before any heading has the id ''."""
    parts = re.split(r'<h2 id="([^"]*)" class="[^"]*section-header', page)
    return dict(zip(["", *parts[1::2]], parts[::2], strict=True))


def documented(section: str, opening: str) -> Iterator[tuple[str, str]]:
    """Each declaration, with the text that follows it."""
    for part in section.split(opening)[1:]:
        declaration, text = re.split(r"</pre>|</h[34]>", part, maxsplit=1)
        yield plain(declaration), text


def lines_of(path: str, page: str) -> Iterator[str]:
    parts = sections(page)
    [(declaration, text)] = documented(parts[""], '<pre class="rust item-decl">')
    members = list(documented(parts.get("implementations", ""), '<h4 class="code-header">'))
    for name in ("required-methods", "provided-methods"):
        members += documented(parts.get(name, ""), '<h4 class="code-header">')
    if re.match(r"(unsafe )?trait ", declaration):
        declaration = declaration.partition(" {")[0]
    for signature, explanation in [(declaration, text), *sorted(members)]:
        is_unsafe = re.match(r'(const )?unsafe (extern "C" )?(fn|trait) ', signature)
        if is_unsafe and "Safety</h" not in explanation:
            sys.exit(f"{path}: `{signature}` has no Safety section")
    yield declaration
    yield from (f"  {signature}" for signature, _ in sorted(members))

    def impls(name: str) -> list[str]:
        return [header for header, _ in documented(parts.get(name, ""), '<h3 class="code-header">')]

    headers = impls("trait-implementations") + impls("foreign-impls")
    headers += filter(AUTO_TRAITS.match, impls("synthetic-implementations"))
    own = re.compile(rf"^impl | for {path.rpartition('::')[2]}$")
    kept = sorted(own.sub("", header) for header in headers if not COMPILER_TRAITS.match(header))
    # The page of a type alias repeats the traits of its target, which are listed there.
    if kept and not declaration.startswith("type "):
        yield f"  implements {'; '.join(kept)}"


def main() -> None:
    folder = Path(sys.argv[1]) / "clframe"
    index = (folder / "all.html").read_text(encoding="utf-8").partition('id="main-content"')[2]
    modules = defaultdict(list)
    for file, path in re.findall(r'<a href="(.*?)">(.*?)</a>', index):
        modules[f"clframe::{path}".rpartition("::")[0]].append((path, file))
    for module, items in sorted(modules.items()):
        print(f"# {module}")
        for path, file in sorted(items):
            print(*lines_of(path, (folder / file).read_text(encoding="utf-8")), sep="\n")


if __name__ == "__main__":
    main()
