"""The readers' problems in words: each names the value, the cause and the mend."""

from django.utils.translation import gettext_lazy as _

from vuk_league.hungarian.problems import Problem

MESSAGES = {
    "too_long": _("“%(value)s” is too long. Shorten it to %(limit)s characters."),
    "class_missing": _("The class is missing. Write it like 5.a."),
    "class_unreadable": _("“%(value)s” does not look like a class. Write it like 5.a."),
    "class_ambiguous": _(
        "The class “%(value)s” could mean grade %(low)s or grade %(high)s. Write it with the "
        "grade’s number, like 5.a."
    ),
    "class_out_of_range": _(
        "There is no class “%(value)s”: grades run from 1 to %(limit)s. Check the number."
    ),
    "class_is_date": _(
        "Excel has turned this class into a date or a time (“%(value)s”). Format the column as "
        "Text and type the class again, like 5.a."
    ),
    "date_missing": _("The date is missing. Write it like 2026.10.05."),
    "date_unreadable": _("“%(value)s” does not look like a date. Write it like 2026.10.05."),
    "date_impossible": _(
        "“%(value)s” is not a possible date. Check the year, the month and the day."
    ),
    "date_without_year": _(
        "The year of “%(value)s” is not clear. Write it in full, like 2026.10.05."
    ),
    "date_ambiguous": _(
        "“%(value)s” could be %(first)s or %(second)s. Write year, month and day, like 2026.10.05."
    ),
    "land_missing": _("The land is missing. Write 0 if none was left."),
    "land_unreadable": _("“%(value)s” is not an amount of land. Write a whole number, like 27."),
    "land_not_whole": _("The land “%(value)s” is not a whole number. Write it in whole km²."),
    "land_out_of_range": _("The land cannot be “%(value)s”. Write a number from 0 to %(limit)s."),
    "code_missing": _("The code is missing. Copy it from the booklet."),
    "code_unreadable": _(
        "“%(value)s” is not a player code or a serial. Write just the digits printed in the "
        "booklet."
    ),
    "row_number_unreadable": _(
        "“%(value)s” is not a row’s number. Write a whole number from 1 to %(limit)s."
    ),
    "om_code_unreadable": _(
        "“%(value)s” is not a school’s OM code. Write its six digits, or leave it empty."
    ),
    "county_unknown": _(
        "“%(value)s” is not a county. Write a county’s name, Budapest, or Külföld for a school "
        "abroad."
    ),
    "file_empty": _(
        "There is nothing to read: the list is empty. Check that you chose or pasted the right one."
    ),
    "file_too_large": _(
        "The file is larger than %(limit)s MB. Remove pictures and unneeded sheets, or split it."
    ),
    "workbook_too_large": _(
        "The workbook is too large once opened, perhaps because of a stray cell far from the "
        "list. Copy just the list into a new workbook."
    ),
    "file_is_picture": _(
        "This is a photo or a picture, which cannot be read as a list. Use an XLSX, ODS or CSV "
        "file."
    ),
    "file_is_pdf": _(
        "This is a PDF, which cannot be read as a list. Copy and paste its text, or use an XLSX, "
        "ODS or CSV file."
    ),
    "file_is_document": _(
        "This is a Word or other text document. Copy and paste the list from it, or use an XLSX, "
        "ODS or CSV file."
    ),
    "file_not_a_table": _(
        "This kind of file cannot be read. Open it in your spreadsheet program and save it as "
        "XLSX, ODS or CSV."
    ),
    "file_damaged": _(
        "The workbook is damaged or incomplete. Open it in your spreadsheet program and save it "
        "again."
    ),
    "file_protected": _("The file is protected with a password. Save a copy without one."),
    "file_is_html": _(
        "This is a web page (HTML or XML), whatever its name says. Open it in your spreadsheet "
        "program and save it as XLSX, ODS or CSV."
    ),
    "file_too_long": _("There are more than %(limit)s lines. Split them into several lists."),
    "line_too_long": _(
        "A line is longer than %(limit)s characters. Check that this is the right list, and that "
        "each item has a line of its own."
    ),
    "too_many_columns": _(
        "There are more than %(limit)s columns, perhaps because of a stray cell far to the right. "
        "Copy just the list into a new workbook."
    ),
    "too_many_cells": _(
        "More than %(limit)s cells are filled. Remove the columns and sheets that are not needed."
    ),
    "old_workbook": _(
        "In an XLS file, hidden and filtered rows are read too, and a failed formula counts as an "
        "empty cell. If this one has any, save it as XLSX."
    ),
    "sheet_hidden": _("The sheet is hidden."),
    "rows_hidden": _("Hidden or filtered rows: %(count)s, the first on line %(line)s."),
    "column_unused": _("“%(value)s” is not used."),
    "column_hidden": _("“%(value)s” is hidden."),
    "column_hidden_used": _("“%(value)s” is hidden, but was read, as no other column says this."),
    "column_unclear": _(
        "“%(value)s” is not a known heading, but the column holds “%(cell)s”. What is it?"
    ),
    "column_named_twice": _(
        "“%(value)s” was given the same meaning as another column. Change one of them."
    ),
    "several_sheets": _(
        "Several sheets hold such a list (%(value)s). Put them together on one sheet, or keep "
        "only the one that you need."
    ),
    "text_too_long": _(
        "This text has no headings and more than %(limit)s characters. Put it in columns headed "
        "“név” and “osztály”, or split it."
    ),
    "too_many_pupils": _(
        "There are too many pupils: at most %(limit)s fit at once. Split the list."
    ),
    "column_missing": _(
        "There is no “%(column)s” (or “%(english)s”) column. Write that heading above the right "
        "column."
    ),
    "column_repeated": _("Two columns are headed “%(value)s”. What is this one?"),
    "cell_missing": _("The “%(column)s” cell is empty. Fill it in, or remove the line."),
    "cell_error": _("A formula has failed here (“%(value)s”). Type the value into the cell."),
    "extra_cells": _(
        "This line has more cells than there are headings; “%(value)s” is left over. Put quotes "
        "round any value that has a comma in it."
    ),
    "name_missing": _("The pupil’s name is missing. Fill it in, or remove the line."),
    "name_garbled": _("The name “%(value)s” seems to have lost letters. Type it again."),
    "name_doubtful": _("Is “%(value)s” a pupil’s full name? Correct it, or remove the line."),
    "name_capitalised": _("The list has “%(value)s”. We have changed its capitals."),
    "pupil_declined": _("The list says “%(value)s” under “%(column)s”. Is this pupil entering?"),
    "pupil_remarked": _("The list says “%(value)s” here. Is this a pupil who is entering?"),
    "earlier_message": _(
        "An earlier message begins here, and it has names too (“%(value)s”). Are they entering?"
    ),
    "class_may_be_number": _(
        "Is “%(value)s” this pupil’s class, or just a number? The heading above says %(above)s."
    ),
    "class_inherited": _("The class is taken from elsewhere in the list."),
    "class_unsure": _("“%(name)s” has no class of their own. From here on, is it %(value)s?"),
    "school_differs": _("The list has several schools, and this pupil's is “%(value)s”."),
    "line_unused": _("“%(value)s” is not taken for a pupil."),
    "line_unclear": _("“%(value)s” was not understood. Does it name a pupil?"),
    "sheet_without_pupils": _("We found no further pupils on this sheet."),
    "sheet_of_pupils": _("This sheet has names too (“%(value)s”). Are they entering?"),
    "team_or_pupil": _("Is “%(value)s” a team’s name, or a pupil?"),
    "team_inferred": _("The team is inferred from the list’s layout."),
    "team_unnamed": _("This pupil’s team needs a name. It is public, so it cannot be a person’s."),
    "team_unclear": _(
        "The team above, “%(value)s”, already has four members. Give this pupil a team, or write "
        "“tartalék” for a reserve."
    ),
    "sheet_repeated": _("It is the same as the sheet “%(value)s”."),
    "sheet_without_games": _("No games were found on it."),
    "sheet_with_games": _(
        "%(count)s sheets hold games, and one may repeat another. Is this one to be read?"
    ),
    "sheet_without_cards": _("No cards were found on it."),
    "sheet_with_cards": _("%(count)s sheets hold cards. Is this one to be read?"),
    "not_a_card": _("“%(value)s” is not a card."),
    "price_or_cost": _(
        "On a printed card, “%(value)s” belongs to other games. But no column gives the cost in "
        "Ap: is it this one?"
    ),
    "sheet_without_schools": _("It does not look like the list of schools."),
    "not_a_school": _("“%(value)s” is not a school."),
    "games_above_headings": _("These lines hold player codes, but have no headings above them."),
    "not_a_game": _("“%(value)s” is not a game."),
    "stray_code": _(
        "“%(value)s” is not a whole game, but holds the code %(player)s. Put what it says on the "
        "game’s own line, or leave it out."
    ),
    "lines_unfilled": _("Lines that were never filled in: %(count)s, the first on line %(line)s."),
    "timestamp_as_date": _("No column gives the day of the game, so “%(value)s” was taken for it."),
    "month_first": _("The month was taken to come first, so “%(value)s” is %(date)s."),
    "error_as_nobody": _("“%(value)s” with nothing beside it was taken for an empty cell."),
    "player_repeated": _(
        "The code %(value)s is in this game twice. Check the player’s and the opponents’ codes."
    ),
    "too_many_opponents": _(
        "This game has %(value)s opponents, but %(limit)s is the most. Remove the extra ones."
    ),
    "conceded_unreadable": _(
        "“%(value)s” does not say who conceded. Write their player codes, or leave the cell empty."
    ),
    "conceded_stranger": _(
        "%(value)s is said to have conceded, but did not play in this game. Check the code."
    ),
    "row_repeated": _(
        "Row %(number)s of booklet %(booklet)s is already on line %(line)s. Correct the row’s "
        "number, or remove one of the lines."
    ),
}


def describe(problem: Problem) -> str:
    """Plain text in the active language. It quotes what was typed, so escape it in HTML."""
    return str(MESSAGES[problem.code]) % problem.params
