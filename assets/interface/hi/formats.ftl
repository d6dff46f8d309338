# पढ़ी या लिखी जा रही फ़ाइल की गड़बड़ियाँ। हर संदेश से पहले फ़ाइल का नाम जुड़ता है।

format-unknown = इस तरह की फ़ाइल यहाँ नहीं चलेगी। नाम के अंत में इनमें से एक होना चाहिए: { $known }
format-empty = फ़ाइल में कुछ लिखा नहीं है
format-file-too-large = फ़ाइल { $megabytes } MB से बड़ी है। इसे छोटी फ़ाइलों में बाँटें
format-not-unicode = लाइन { $line }: यह यूनिकोड में नहीं है। फ़ाइल को UTF-8 में दोबारा सहेजें (Excel में "CSV UTF-8")
format-letters-lost = लाइन { $line }: फ़ाइल सहेजते समय अक्षर प्रश्नचिह्न बन गए। इसे स्प्रेडशीट से "CSV UTF-8" चुनकर दोबारा सहेजें
format-segment-too-long = लाइन { $line }: एक पाठ { $limit } अक्षरों से लंबा है। इसे वाक्यों में बाँटें
format-too-many-columns = लाइन { $line }: तालिका में { $limit } से ज़्यादा कॉलम हैं
format-too-many-cells = लाइन { $line }: इस पंक्ति में { $cells } खाने हैं, पर शीर्षक { $columns } ही हैं। हर कॉलम को नाम दें, और जिस पाठ में कॉलम अलग करने वाला चिह्न हो उसे उद्धरण चिह्नों में रखें
format-broken-quotes = लाइन { $line }: एक खाना उद्धरण चिह्न से शुरू होता है, पर उस पर खत्म नहीं होता। पूरे खाने को उद्धरण चिह्नों में रखें और अंदर के चिह्न दो बार लिखें
format-no-renderings = किसी शब्द का अनुवाद नहीं मिला। अनुवाद वाले कॉलम के ऊपर उस भाषा का कोड या नाम लिखें
format-not-written = फ़ाइल लिखी नहीं जा सकी: { $cause }
format-save-as = इस तरह की फ़ाइल पढ़ी नहीं जा सकती। इसे खोलकर { $extension } में सहेजें
format-is-glossary = यह फ़ाइल शब्दावली है, और शब्दावली के रूप में ही लाई जा सकती है
format-locked = फ़ाइल में पासवर्ड है, या यह Office के पुराने रूप में है। इसे बिना पासवर्ड के .xlsx या .docx में फिर सहेजें
format-damaged = फ़ाइल खराब है, या वैसी नहीं है जैसा उसका नाम बताता है ({ $cause })
format-in-part = { $part } में, { $cause }
format-in-sheet = शीट "{ $sheet }" में, { $cause }
format-all-skipped = फ़ाइल में से कुछ भी लाया नहीं जा सकता। पहला कारण: { $first }
format-cut-differently = हलमा का यह संस्करण दस्तावेज़ को पहले से अलग वाक्यों में बाँटता है। दस्तावेज़ फिर से लाएँ, तब निर्यात करें

## Limits

format-unpacks-too-large = खोलने पर फ़ाइल { $megabytes } MB से बड़ी हो जाती है। इसे बाँटें, या CSV में सहेजें
format-too-many-rows = फ़ाइल में { $limit } से ज़्यादा पंक्तियाँ हैं। इसे छोटी फ़ाइलों में बाँटें
format-too-deep = पंक्ति { $line }: तत्व { $limit } स्तर से ज़्यादा गहरे हैं
format-unit-too-large = पंक्ति { $line }: एक इकाई या अनुच्छेद में { $limit } से ज़्यादा हिस्से हैं
format-too-many-for-excel = Excel में 10,48,576 से ज़्यादा पंक्तियाँ नहीं आतीं। CSV में निर्यात करें

## Sheets and columns

format-no-source-column = पंक्ति { $line }: किसी कॉलम का शीर्षक "{ $code }" या उस भाषा का नाम नहीं है। शीर्षक ये हैं: { $found }
format-language-twice = पंक्ति { $line }: कॉलम "{ $first }" और "{ $second }" एक ही भाषा के हैं
format-no-such-column = पंक्ति { $line }: "{ $column }" नाम का कोई खाली कॉलम नहीं है। शीर्षक ये हैं: { $found }
format-no-such-role = "{ $role }" न id है, न domain, न प्रोजेक्ट की कोई भाषा
format-which-sheet = लाने लायक पाठ कई शीटों में है: { $sheets }
format-no-such-sheet = "{ $sheet }" नाम की कोई शीट नहीं है। शीटें ये हैं: { $sheets }
format-not-json = पंक्ति { $line }: हर पंक्ति एक JSON ऑब्जेक्ट होनी चाहिए ({ $cause })
format-no-source-file = इस फ़ाइल के साथ मूल भाषा की फ़ाइल भी लानी होगी
format-not-aligned = इसमें { $lines } पंक्तियाँ हैं, पर { $other } में { $theirs }। हर पंक्ति दूसरी फ़ाइल की उसी पंक्ति का अनुवाद होनी चाहिए

## XML

format-not-of-kind = पंक्ति { $line }: यह { $kind } फ़ाइल नहीं है
format-broken-xml = पंक्ति { $line }: XML टूटा हुआ है ({ $cause })
format-cut-short = पंक्ति { $line }: <{ $name }> कहीं बंद नहीं होता। फ़ाइल शायद अधूरी है
format-entity = पंक्ति { $line }: &{ $name }; XML का अपना संकेत नहीं है। उसकी जगह अक्षर ही लिखें
xliff-no-unit = पंक्ति { $line }: XLIFF में इकाई वाली कोई <file> नहीं है
xliff-no-file = पंक्ति { $line }: इकाई किसी <file> के अंदर नहीं है
xliff-no-segment = पंक्ति { $line }: इकाई में कोई <segment> नहीं है
xliff-one-source = पंक्ति { $line }: यहाँ ठीक एक <source> और ज़्यादा से ज़्यादा एक <target> होना चाहिए
xliff-attribute-missing = पंक्ति { $line }: गुण { $name } नहीं दिया गया है
xliff-id-twice = पंक्ति { $line }: id "{ $id }" दो बार आई है
xliff-bad-state = पंक्ति { $line }: स्थिति "{ $state }" initial, translated, reviewed या final में से नहीं है
xliff-no-data = पंक्ति { $line }: dataRef में लिखा "{ $id }" इकाई के <originalData> में नहीं है
xliff-bad-code-point = पंक्ति { $line }: <cp> का hex मान "{ $hex }" कोई अक्षर नहीं है
xliff-end-before-start = पंक्ति { $line }: <{ $name }> कोड "{ $id }" को बंद करता है, जो शुरू ही नहीं हुआ

## Why a row or an entry was left out, and other notes of an import

skipped-no-source = पंक्ति { $line }: मूल भाषा में कोई पाठ नहीं है
skipped-other-languages = पंक्ति { $line }: { $code } में कोई पाठ नहीं है, सिर्फ़ इनमें है: { $found }
skipped-other-source = पंक्ति { $line }: मूल पाठ { $found } में है, पर प्रोजेक्ट की मूल भाषा { $code } है
skipped-not-for-translation = पंक्ति { $line }: इस इकाई पर लिखा है कि इसका अनुवाद नहीं करना है
skipped-unpaired-tag = पंक्ति { $line }: <ept> टैग की जोड़ी "{ $id }" को बंद करता है, जिसे किसी <bpt> ने शुरू नहीं किया
skipped-no-gloss = पंक्ति { $line }: प्रविष्टि में { $code } का कोई शब्द या अर्थ नहीं है
xliff-other-target = फ़ाइल के अनुवाद { $found } के बताए गए हैं, { $code } के नहीं, इसलिए वे नहीं लाए गए। निर्यात में उनकी जगह आपके अनुवाद लिखे जाएँगे।
glossary-no-header = तालिका में शीर्षक नहीं हैं, इसलिए कॉलम इस क्रम में पढ़े गए: शब्द, उसका अनुवाद, टिप्पणी।
glossary-bare-terms = जिन शब्दों का { $code } में अभी अनुवाद नहीं है: { $count }।

## Importing and exporting

job-reading = पढ़ा जा रहा है
job-converting = बदला जा रहा है
step-convert = कृति देव से बदलना
no-such-document = “{ $name }” नाम का कोई दस्तावेज़ नहीं है।
no-such-import = वापस लेने के लिए ऐसा कोई आयात नहीं है
import-too-many-aligned = हर भाषा की एक ही फ़ाइल हो सकती है, और प्रोजेक्ट में { $languages } भाषाएँ हैं।
import-aligned = { $files } के साथ पंक्ति-दर-पंक्ति पढ़ा गया।
import-revises = इसे “{ $document }” का नया संस्करण माना गया। जो पंक्तियाँ नहीं बदलीं, उनके अनुवाद बने हुए हैं।
import-dropped = पिछले संस्करण की जो पंक्तियाँ इस फ़ाइल में नहीं हैं: { $rows }। वे प्रोजेक्ट में बनी रहेंगी।
import-undone = { $files } का आयात वापस लिया गया। हटी पंक्तियाँ: { $rows }।
export-no-original = Word फ़ाइल उसी दस्तावेज़ की बन सकती है जो Word फ़ाइल से लाया गया था, और पूरे दस्तावेज़ की ही
export-which-document = प्रोजेक्ट में इस तरह के कई दस्तावेज़ हैं: { $documents }
export-untranslated = बिना अनुवाद की, जैसी थीं वैसी रहीं ({ $count }): पंक्तियाँ { $rows }
export-unconfirmed = लिखी गईं, पर अभी पक्की नहीं हैं ({ $count }): पंक्तियाँ { $rows }
export-tags = टैग छूटे या उलटे थे, और फ़ाइल खुल सके इसलिए ठीक किए गए ({ $count }): पंक्तियाँ { $rows }
export-characters = एक छिपा चिह्न, जो XML में नहीं आ सकता, छोड़ दिया गया ({ $count }): पंक्तियाँ { $rows }
export-held-back = जो अनुवाद पक्के न होने के कारण छोड़े गए: { $count }।

## Importing and exporting on the command line

cli-advised = { $cause }। { $advice }
cli-give-column = कॉलम बताने के लिए --column { $code }=शीर्षक दें, या --no-header दें।
cli-give-target-column = या उसे --column भाषा=शीर्षक से बताएँ।
cli-give-sheet = --sheet नाम से एक चुनें।
cli-give-document = --document नाम से एक चुनें।
cli-document-ambiguous = “{ $name }” नाम के कई दस्तावेज़ हैं। इनमें से एक की id दें: { $ids }
cli-would-import = { $file }: { $count } लाने के लिए हैं। कुछ बदला नहीं गया।
cli-would-revise = { $file }: { $count } पंक्तियाँ, “{ $document }” के नए संस्करण के रूप में। कुछ बदला नहीं गया।
cli-legacy-rows = कृति देव में टाइप की गई पंक्तियाँ: { $rows }। बदले जाने तक न इनका मसौदा बनेगा, न इनसे प्रशिक्षण होगा; `halma convert` दिखाता है कि वे कैसी दिखेंगी।
cli-would-convert = कृति देव से बदलने लायक पंक्तियाँ: { $rows }। बदलने के लिए --apply जोड़ें।
cli-converted = कृति देव से बदली गई पंक्तियाँ: { $rows }।
cli-exported-words = { $file }: { $rows } प्रविष्टियाँ।

## Importing and exporting in the window

ui-drop-needs-project = पहले कोई प्रोजेक्ट खोलें, फिर फ़ाइलें दोबारा छोड़ें।
ui-import-count = लाने के लिए { $count }
ui-import-revises = { $document } का नया संस्करण
ui-import-returned = इसी प्रोजेक्ट से भेजी गई थी
ui-import-separate = इसे अलग दस्तावेज़ की तरह रखें
ui-import-aligned = हर लाइन एक पंक्ति है, और हर फ़ाइल एक भाषा
ui-import-edited-by = बदलाव आपने नहीं किए, तो किसने किए?
ui-sheet = शीट
ui-has-header = तालिका में शीर्षकों की पंक्ति है
ui-column-is = कॉलम { $column } में क्या है
ui-column-id = पहचान
ui-column-other = अन्य
ui-imports = आयात
ui-import-changes = { $added } जुड़ीं, { $updated } बदलीं
ui-undo-import = आयात वापस लें
ui-undo-import-question = इससे “{ $file }” और उसके बाद के संस्करण हट जाएँगे। जिन पंक्तियों पर किसी ने काम किया है, वे बनी रहेंगी।
ui-rows-of = { $rows } में से { $done }
ui-save-translated = अनुवाद के साथ सहेजें
ui-export-report = क्या निर्यात हुआ
ui-exported-words = निर्यात हुई प्रविष्टियाँ: { $rows }।
ui-kruti-dev = कृति देव बदलें
ui-legacy-rows = कृति देव में टाइप की गई पंक्तियाँ: { $rows }। बदले जाने तक इनका मसौदा नहीं बनेगा।
ui-convert-look = बदलकर देखें
ui-convert-about = जो पंक्ति सच में अंग्रेज़ी है, उसका निशान हटा दें। इसे बाद में वापस भी ले सकते हैं।
ui-convert-before = जैसा टाइप हुआ
ui-convert-after = यूनिकोड में
ui-convert-doubtful = ध्यान से देखें
ui-convert = बदलें
ui-convert-none = कोई पंक्ति कृति देव में टाइप नहीं है।
ui-key-tag = छूटा टैग डालें
format-letters-garbled = लाइन { $line }: फ़ाइल ग़लत एन्कोडिंग में खुलने से अक्षर बिगड़ गए। मूल फ़ाइल को UTF-8 में खोलें और "CSV UTF-8" चुनकर सहेजें
