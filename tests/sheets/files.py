"""Workbooks made for the tests."""

import io
import zipfile

import xlsxwriter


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


def ods(rows, repeat=1):
    cell = (
        f'<table:table-cell office:value-type="string" table:number-columns-repeated="{repeat}">'
        "<text:p>{}</text:p></table:table-cell>"
    )
    body = "".join(
        f'<table:table-row table:number-rows-repeated="{repeat}">'
        f"{''.join(map(cell.format, row))}</table:table-row>"
        for row in rows
    )
    return archive(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": "<office:document-content><office:body><office:spreadsheet>"
            f'<table:table table:name="Lap">{body}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        }
    )
