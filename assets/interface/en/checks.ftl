## Editing a language profile

profile-broken = The language profile cannot be read at line { $line }: { $cause }
profile-no-code = The language profile needs a code, such as code = "bhb".
profile-bad-script = “{ $value }” is not a script code. Use four letters, such as Deva or Latn.
profile-bad-digits = “{ $value }” is not ten digits. List them from zero to nine, with no spaces.
profile-bad-number = “{ $value }” in the profile's numbers is not a value. Write it like 25 or "0.5".
profile-bad-month = “{ $value }” in the profile's months is not a number from 1 to 12.

## Checks: titles

check-name-number-changed = Number changed
check-name-number-missing = Number missing
check-name-number-added = Number added
check-name-number-form = Digits or words
check-name-date-year = Length of the year
check-name-date-form = Form of the date
check-name-date-month = Month
check-name-unit-changed = Unit changed
check-name-unit-missing = Unit missing
check-name-name-missing = Name from the glossary
check-name-name-forbidden = Name to avoid
check-name-term-missing = Term from the glossary
check-name-term-forbidden = Term to avoid
check-name-untranslated = Not translated
check-name-untranslated-part = Part not translated
check-name-length-short = Too short
check-name-length-long = Too long
check-name-repetition = Repetition
check-name-script-foreign = Another script
check-name-script-latin = Latin letters
check-name-script-neighbour = Word of a neighbouring language
check-name-script-sign = Broken vowel sign
check-name-script-stray = Stray character
check-name-spelling-variant = Team spelling
check-name-spelling-rare = Unusual spelling
check-name-punctuation-end = Closing mark
check-name-punctuation-pair = Brackets and quotes
check-name-punctuation-slip = Spaces and marks
check-name-tag-missing = Tag missing
check-name-tag-added = Tag added
check-name-tag-order = Order of tags
check-name-tag-link = Web or e-mail address
check-name-consistency = Translated two ways
check-name-legacy-font = Kruti Dev text

## Checks: explanations. $source and $target are the words that a finding points at.

finding-number-changed = { $source } became { $became }. Keep the number of the source.
finding-number-missing = The number { $source } is not in the translation.
finding-number-added = The number { $target } is not in the source.
finding-number-form = { $form ->
    [digits] The source has { $source } in digits. Write digits here too.
   *[words] The source has “{ $source }” in words. Write words here too.
    }
finding-date-year = The year { $source } became { $target }. Write it with as many digits as the source.
finding-date-form = The date { $source } became { $target }. Write it the way the source does.
finding-date-month = The month “{ $source }” is not in the translation.
finding-unit-changed = “{ $source }” became “{ $target }”. Keep the unit of the source.
finding-unit-missing = The unit “{ $source }” is not in the translation.
finding-name-missing = The glossary writes the name “{ $source }” as “{ $preferred }”.
finding-name-forbidden = { $choices ->
    [0] The glossary says not to write the name “{ $source }” as “{ $target }”.
   *[other] Write the name “{ $source }” as “{ $preferred }”, not “{ $target }”.
    }
finding-term-missing = The glossary translates “{ $source }” as “{ $preferred }”.
finding-term-forbidden = { $choices ->
    [0] The glossary says not to use “{ $target }” for “{ $source }”.
   *[other] For “{ $source }”, use “{ $preferred }”, not “{ $target }”.
    }
finding-untranslated = This is the same as the source. Has it been translated?
finding-untranslated-part = “{ $target }” is the same as in the source. Has it been translated?
finding-length-short = The translation is much shorter than the source. Is something left out?
finding-length-long = The translation is much longer than the source. Has something been added?
finding-repetition = “{ $words }” comes { $times } times in a row.
finding-script-foreign = “{ $target }” is written in { $script }.
finding-script-latin = “{ $target }” is in Latin letters. Translate it, or write it in your own script.
finding-script-neighbour = “{ $target }” looks like { $language }.
finding-script-sign = A vowel sign or mark in “{ $target }” is doubled, out of place or typed in pieces.
finding-script-stray = There is a hidden or broken character here ({ $code }).
finding-spelling-variant = The team writes “{ $preferred }”, not “{ $target }”.
finding-spelling-rare = Did you mean “{ $usual }”? The team has written that { $count } times.
finding-punctuation-end = The source ends with “{ $source }”, but the translation does not end that way.
finding-punctuation-pair = This { $target } has no partner.
finding-punctuation-slip = { $kind ->
    [twice] This mark is typed twice.
    [bar] Use the danda (।) here, not the bar (|).
   *[space] There is an extra space here.
    }
finding-tag-missing = The tag { $source } is not in the translation.
finding-tag-added = The tag { $target } is one more than the source has.
finding-tag-order = The tag { $target } closes in the wrong place.
finding-tag-link = Copy the address { $source } exactly.
finding-consistency = Another row translates the same source as “{ $other }”.
finding-legacy-font = This was typed in the Kruti Dev font and must be converted to Unicode. It reads: { $reading }

script-gujr = Gujarati script
script-deva = Devanagari
script-other = another script
script-language = { $code ->
    [guj] Gujarati
    [mar] Marathi
    [hin] Hindi
   *[other] another language ({ $code })
    }
