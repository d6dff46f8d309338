"""Prints, as JSON, what other people's libraries read in a file.

Usage: readers.py FILE SOURCE_TAG TARGET_TAG. Needs translate-toolkit, python-docx, openpyxl and odfpy.
"""

import csv
import io
import json
import re
import sys
import zipfile
from pathlib import Path
from typing import Any

import docx
import openpyxl
from lxml import etree
from odf import opendocument, table, teletype
from translate.storage import tbx, tmx, xliff, xliff2

NATIVE_CODES = {"bpt", "ept", "ph", "it", "ut"}


def words(node: Any) -> str:
    """The text of an element, without the native codes in it."""
    if node is None or not isinstance(node.tag, str) or etree.QName(node).localname in NATIVE_CODES:
        return ""
    return (node.text or "") + "".join(words(child) + (child.tail or "") for child in node)


def language(node: Any) -> str:
    return str(node.xpath("string(@xml:lang | @lang)")).lower()


def in_language(nodes: list[Any], tag: str) -> list[Any]:
    return [node for node in nodes if language(node).split("-")[0] == tag]


def memory(path: Path, tags: list[str]) -> list[list[str]]:
    pairs = []
    for unit in tmx.tmxfile.parsestring(path.read_bytes()).units:
        sides = [
            sorted(
                in_language(unit.getlanguageNodes(), tag),
                key=lambda node: language(node) != tag,
            )
            for tag in tags
        ]
        pairs.append([words(side[0].find("seg")) if side else "" for side in sides])
    return pairs


def is_for_translation(node: Any) -> bool:
    return bool(node.xpath("string(ancestor-or-self::*[@translate][1]/@translate)") != "no")


def bilingual(path: Path) -> list[list[str]]:
    data = path.read_bytes()
    if etree.fromstring(data).get("version") == "2.0":
        store = xliff2.Xliff2File.parsestring(data)
        nodes = store.document.findall(".//{*}unit/{*}segment")
    else:
        nodes = [unit.xmlelement for unit in xliff.xlifffile.parsestring(data).units]
    sources = [
        node.find("{*}source") if node.find("{*}seg-source") is None else node.find("{*}seg-source") for node in nodes
    ]
    pairs = [
        [words(source), words(source.getparent().find("{*}target"))] for source in sources if is_for_translation(source)
    ]
    return [pair for pair in pairs if pair[0].strip()]


def is_counter(text: Any) -> bool:
    """A page's or a caption's number, which is the result of a field and Word's to write."""
    last_mark = "string(preceding::*[local-name()='fldChar'][1]/@*[local-name()='fldCharType'])"
    in_field = text.xpath(last_mark) == "separate" or bool(text.xpath("ancestor::*[local-name()='fldSimple']"))
    return in_field and (text.text or "").isdigit()


def document(path: Path) -> list[list[str]]:
    """Every paragraph of every part. python-docx must agree on those that it can reach."""
    paragraphs, written = [], []
    with zipfile.ZipFile(path) as archive:
        for name in archive.namelist():
            if re.fullmatch(
                r"word/(document|footnotes|endnotes|header\d*|footer\d*|comments)\.xml",
                name,
            ):
                root = etree.fromstring(archive.read(name))
                for paragraph in root.xpath("//*[local-name()='p'][not(ancestor::*[local-name()='Fallback'])]"):
                    texts = [text for text in paragraph.iter("{*}t") if next(text.iterancestors("{*}p")) is paragraph]
                    paragraphs.append("".join(text.text or "" for text in texts))
                    written.append("".join(text.text or "" for text in texts if not is_counter(text)))
        is_strict = b"purl.oclc.org" in archive.read("_rels/.rels")
    if not is_strict:
        opened = docx.Document(str(path))
        cells = [cell for grid in opened.tables for row in grid.rows for cell in row.cells]
        for paragraph in [
            *opened.paragraphs,
            *(paragraph for cell in cells for paragraph in cell.paragraphs),
        ]:
            assert re.sub("[\t\n]", "", paragraph.text) in paragraphs, paragraph.text
    return [[paragraph, ""] for paragraph in written]


def workbook(path: Path) -> list[list[str]]:
    """Each text cell, with its sheet."""
    sheets = openpyxl.load_workbook(path, data_only=True).worksheets
    cells = [
        (cell, sheet.title) for sheet in sheets for row in sheet.iter_rows() for cell in row if cell.data_type == "s"
    ]
    return [[openpyxl.utils.escape.unescape(cell.value), sheet] for cell, sheet in cells if cell.value]


def spreadsheet(path: Path) -> list[list[str]]:
    cells = []
    for sheet in opendocument.load(str(path)).spreadsheet.getElementsByType(table.Table):
        for cell in sheet.getElementsByType(table.TableCell):
            if cell.getAttribute("valuetype") == "string":
                lines = [teletype.extractText(child) for child in cell.childNodes if child.tagName == "text:p"]
                cells.append(["\n".join(lines), sheet.getAttribute("name")])
    return cells


def termbase(path: Path, tags: list[str]) -> list[list[str]]:
    pairs = []
    for unit in tbx.tbxfile.parsestring(path.read_bytes()).units:
        sets = unit.xmlelement.findall("langSet")
        sources, targets = (
            [words(term) for node in in_language(sets, tag) for term in node.iter("term")] for tag in tags
        )
        pairs += [[source, target] for source in sources for target in targets or [""]]
    return pairs


def dictionary(path: Path, tags: list[str]) -> list[list[str]]:
    """Headwords with their glosses."""
    pairs = []
    for entry in etree.parse(path).iter("entry"):
        forms = [
            form for form in in_language(entry.findall("lexical-unit/form"), tags[0]) if "fonipa" not in language(form)
        ]
        glosses = in_language(entry.xpath("sense/gloss | sense//subsense/gloss"), tags[1])
        pairs += [[words(form), gloss] for form in forms for gloss in [words(gloss) for gloss in glosses] or [""]]
    return pairs


def term_list(path: Path) -> list[list[str]]:
    data = path.read_bytes()
    text = data.decode("utf-16" if data.startswith(b"\xff\xfe") else "utf-8-sig")
    if path.suffix != ".csv":
        return [line.split("\t")[:2] for line in text.splitlines() if "\t" in line]
    rows = list(csv.reader(io.StringIO(text)))
    return [row[-2:] for row in rows if "sourceString" not in row]


def read(path: Path, tags: list[str]) -> list[list[str]]:
    match path.suffix:
        case ".tmx":
            return memory(path, tags)
        case ".xlf" | ".sdlxliff":
            return bilingual(path)
        case ".docx":
            return document(path)
        case ".xlsx":
            return workbook(path)
        case ".ods":
            return spreadsheet(path)
        case ".tbx":
            return termbase(path, tags)
        case ".lift":
            return dictionary(path, tags)
        case _:
            return term_list(path)


if __name__ == "__main__":
    json.dump(read(Path(sys.argv[1]), sys.argv[2:]), sys.stdout)
