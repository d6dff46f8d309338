# Faults in a file that is read or written. The file's name is put in front of each.

format-unknown = this kind of file cannot be used here. The name must end in one of: { $known }
format-empty = the file has no text
format-file-too-large = the file is larger than { $megabytes } MB. Split it into smaller files
format-not-unicode = line { $line }: this is not Unicode text. Save the file again as UTF-8 (in Excel, "CSV UTF-8")
format-letters-lost = line { $line }: the letters turned into question marks when the file was saved. Save it again from the spreadsheet as "CSV UTF-8"
format-segment-too-long = line { $line }: a text is longer than { $limit } characters. Split it into sentences
format-too-many-columns = line { $line }: the table has more than { $limit } columns
format-too-many-cells = line { $line }: the row has { $cells } cells, but the header names { $columns }. Give every column a name, and put quotation marks around a text that contains the separator
format-broken-quotes = line { $line }: a cell starts with a quotation mark but does not end with one. Put quotation marks around the whole cell, and double those inside it
format-no-source-column = line { $line }: no column is headed "{ $code }" or with that language's name. The table needs a header row that names its languages, but it starts with: { $found }
format-language-twice = line { $line }: the columns "{ $first }" and "{ $second }" name the same language. Rename or remove one
format-term-missing = line { $line }: the row has no term in the source language
format-no-renderings = no term has a translation. Head their column with the target language's code or name
format-not-written = the file could not be written: { $cause }
