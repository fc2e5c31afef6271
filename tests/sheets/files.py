"""Workbooks made for the tests, and the pupils in one."""

import io
import zipfile

import xlsxwriter

from vuk_league.sheets.roster import read_whole_roster


def read_roster(table):
    return read_whole_roster(table).lines


def xlsx(edit=None, **sheets):
    output = io.BytesIO()
    with xlsxwriter.Workbook(output, {"in_memory": True}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for line, row in enumerate(rows):
                sheet.write_row(line, 0, row)
        if edit:
            edit(sheet)
    return output.getvalue()


def archive(members):
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as file:
        for name, content in members.items():
            file.writestr(name, content)
    return output.getvalue()


def ods_cell(text, repeat=1):
    return (
        f'<table:table-cell office:value-type="string" table:number-columns-repeated="{repeat}">'
        f"<text:p>{text}</text:p></table:table-cell>"
    )


def ods(rows, repeat=1):
    body = "".join(
        f'<table:table-row table:number-rows-repeated="{repeat}">'
        f"{''.join(ods_cell(text, repeat) for text in row)}</table:table-row>"
        for row in rows
    )
    return ods_of(f'<table:table table:name="Lap">{body}</table:table>')


def ods_of(tables):
    return archive(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": "<office:document-content><office:body><office:spreadsheet>"
            f"{tables}</office:spreadsheet></office:body></office:document-content>",
        }
    )
