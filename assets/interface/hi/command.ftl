## What the command line says

cli-row-ambiguous = “{ $text }” कई पंक्तियों का नाम है। इनमें से एक दीजिए: { $rows }
cli-no-such-revision = पंक्ति { $row } में { $id } पहचान वाला कोई अनुवाद नहीं है।
cli-no-such-finding = पंक्ति { $row } में { $check } की कोई चेतावनी नहीं है।
cli-not-in-source = पंक्ति { $row } के स्रोत में “{ $text }” ठीक एक बार नहीं है।
cli-input-unreadable = मानक इनपुट, पंक्ति { $line }: { $cause }
cli-line-note = पंक्ति { $line }: { $note }
cli-created = { $file } बना: { $source } से { $target }।
cli-imported = { $file }: { $added } जोड़ी गईं, { $updated } बदली गईं, { $repeated } पहले से थीं, { $skipped } छोड़ी गईं।
cli-exported = { $file }: { $rows } पंक्तियाँ, जिनमें { $untranslated } का अनुवाद बाकी है।
cli-drafted = { $drafted } पंक्तियों का मसौदा बना, जिनमें { $doubtful } पर चेतावनी है; { $undrafted } बिना मसौदे की रहीं।
cli-nothing-learned = याददाश्त पक्के अनुवादों और शब्दावली से मसौदा बनाती है। कुछ अनुवाद पक्के कीजिए या लाइए, या कोई मॉडल लीजिए।
cli-round = दौर { $number }: सिखाने के लिए { $train } जोड़े, dev के लिए { $dev }, test के लिए { $test }।
cli-rows-changed = बदली गई पंक्तियाँ: { $rows }।
cli-replace-preview = इतनी पंक्तियाँ बदलेंगी: { $rows }। अभी कुछ नहीं बदला गया।
cli-licence = { $title } का लाइसेंस { $licence } है: { $url }
cli-adopted = अब प्रोजेक्ट { $name } से मसौदे बनाएगा।
cli-undone = वापस लिया गया।
cli-redone = फिर से किया गया।
cli-no-step = वापस लेने को कोई कदम नहीं है।
cli-returned = { $file } में { $rows } पंक्तियों का काम है।
cli-no-merge = वापस लेने को कोई मिलान नहीं है।
