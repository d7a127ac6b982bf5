"""The parts of a self-contained HTML page. Each takes text, and escapes it."""

import html
from collections.abc import Iterable, Mapping, Sequence

from clover_leaf.reporting.common import printable

STYLE = """
body { font: 15px/1.45 sans-serif; color: #222;
       max-width: 1120px; margin: 2em auto; padding: 0 1em; overflow-wrap: break-word }
.plots { display: grid; grid-template-columns: repeat(auto-fill, minmax(420px, 1fr)); gap: 1em }
img { width: 100% }
.wide { overflow-x: auto }
table { border-collapse: collapse; font-variant-numeric: tabular-nums }
th, td { padding: 0.2em 0.6em; text-align: right; border-bottom: 1px solid #ddd }
th:first-child, td:first-child, .words th, .words td { text-align: left; vertical-align: top }
.totalled tbody tr:first-child { font-weight: bold }
dl { display: grid; grid-template-columns: max-content auto; gap: 0.2em 1.2em }
dt { font-weight: bold } dd { margin: 0 }
.note { border-left: 4px solid #c60; background: #fff4e5; padding: 0.4em 0.8em }
"""


def escape(text: str) -> str:
    return html.escape(printable(text))


def element(tag: str, text: str, kind: str = "") -> str:
    attribute = f' class="{kind}"' if kind else ""
    return f"<{tag}{attribute}>{escape(text)}</{tag}>"


def table(heading: Sequence[str], rows: Iterable[Sequence[str]], kind: str = "figures") -> str:
    def line(tag: str, texts: Sequence[str]) -> str:
        return f"<tr>{''.join(element(tag, text) for text in texts)}</tr>"

    body = "\n".join(line("td", row) for row in rows)
    inner = f"<thead>{line('th', heading)}</thead><tbody>{body}</tbody>"
    return f'<div class="wide"><table class="{kind}">{inner}</table></div>'


def definitions(pairs: Mapping[str, str]) -> str:
    items = "".join(element("dt", term) + element("dd", text) for term, text in pairs.items())
    return f"<dl>{items}</dl>"


def page(title: str, parts: Iterable[str], style: str = "") -> str:
    """`parts` are HTML already."""
    head = f'<meta charset="utf-8"/>{element("title", title)}<style>{STYLE}{style}</style>'
    body = "\n".join([element("h1", title), *parts])
    return f'<!DOCTYPE html>\n<html lang="en"><head>{head}</head><body>\n{body}\n</body></html>\n'
