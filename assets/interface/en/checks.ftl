## Editing a language profile

profile-broken = The language profile cannot be read at line { $line }: { $cause }
profile-no-code = The language profile needs a code, such as code = "bhb".
profile-bad-script = “{ $value }” is not a script code. Use four letters, such as Deva or Latn.
profile-bad-digits = “{ $value }” is not ten digits. List them from zero to nine, with no spaces.
profile-bad-number = “{ $value }” in the profile's numbers is not a value. Write it like 25 or "0.5".
profile-bad-month = “{ $value }” in the profile's months is not a number from 1 to 12.

## Checks

check-name-untranslated = Not translated
check-untranslated = This is the same as the source. Has it been translated?
