## Editing a language profile

profile-broken = भाषा की प्रोफ़ाइल की पंक्ति { $line } पढ़ी नहीं जा सकी: { $cause }
profile-no-code = भाषा की प्रोफ़ाइल में कोड लिखना ज़रूरी है, जैसे code = "bhb"।
profile-bad-script = “{ $value }” किसी लिपि का कोड नहीं है। चार अक्षर लिखें, जैसे Deva या Latn।
profile-bad-digits = “{ $value }” में दस अंक नहीं हैं। शून्य से नौ तक के अंक बिना खाली जगह के लिखें।
profile-bad-number = प्रोफ़ाइल की संख्याओं में “{ $value }” कोई संख्या नहीं है। इसे 25 या "0.5" की तरह लिखें।
profile-bad-month = प्रोफ़ाइल के महीनों में “{ $value }” की जगह 1 से 12 तक की संख्या लिखें।

## Checks: titles

check-name-number-changed = संख्या बदल गई
check-name-number-missing = संख्या छूट गई
check-name-number-added = संख्या जुड़ गई
check-name-number-form = अंक या शब्द
check-name-date-year = साल के अंक
check-name-date-form = तारीख़ का रूप
check-name-date-month = महीना
check-name-unit-changed = इकाई बदल गई
check-name-unit-missing = इकाई छूट गई
check-name-name-missing = शब्दावली का नाम
check-name-name-forbidden = नाम का ग़लत रूप
check-name-term-missing = शब्दावली का शब्द
check-name-term-forbidden = मना किया गया शब्द
check-name-untranslated = अनुवाद नहीं हुआ
check-name-untranslated-part = कुछ हिस्से का अनुवाद नहीं हुआ
check-name-length-short = बहुत छोटा
check-name-length-long = बहुत लंबा
check-name-repetition = दोहराव
check-name-script-foreign = दूसरी लिपि
check-name-script-latin = अंग्रेज़ी अक्षर
check-name-script-neighbour = पड़ोसी भाषा का शब्द
check-name-script-sign = टूटी मात्रा
check-name-script-stray = फ़ालतू चिह्न
check-name-spelling-variant = टीम की वर्तनी
check-name-spelling-rare = अनोखी वर्तनी
check-name-punctuation-end = वाक्य के अंत का चिह्न
check-name-punctuation-pair = कोष्ठक और उद्धरण चिह्न
check-name-punctuation-slip = खाली जगह और चिह्न
check-name-tag-missing = टैग छूट गया
check-name-tag-added = टैग जुड़ गया
check-name-tag-order = टैग का क्रम
check-name-tag-link = वेब या ई-मेल पता
check-name-consistency = दो तरह का अनुवाद
check-name-legacy-font = कृति देव में लिखा पाठ

## Checks: explanations. $source and $target are the words that a finding points at.

finding-number-changed = { $source } की जगह { $became } हो गया है। मूल वाली संख्या ही लिखें।
finding-number-missing = संख्या { $source } अनुवाद में नहीं मिली।
finding-number-added = संख्या { $target } मूल वाक्य में नहीं है।
finding-number-form = { $form ->
    [digits] मूल में { $source } अंकों में है। यहाँ भी अंकों में लिखें।
   *[words] मूल में “{ $source }” शब्दों में है। यहाँ भी शब्दों में लिखें।
    }
finding-date-year = साल { $source } की जगह { $target } हो गया है। इसमें उतने ही अंक लिखें जितने मूल में हैं।
finding-date-form = तारीख़ { $source } की जगह { $target } हो गई है। इसे मूल की तरह ही लिखें।
finding-date-month = महीना “{ $source }” अनुवाद में नहीं मिला।
finding-unit-changed = “{ $source }” की जगह “{ $target }” हो गया है। मूल वाली इकाई ही रखें।
finding-unit-missing = इकाई “{ $source }” अनुवाद में नहीं मिली।
finding-name-missing = शब्दावली में नाम “{ $source }” को “{ $preferred }” लिखा गया है।
finding-name-forbidden = { $choices ->
    [0] शब्दावली के अनुसार नाम “{ $source }” को “{ $target }” नहीं लिखना है।
   *[other] नाम “{ $source }” को “{ $target }” नहीं, “{ $preferred }” लिखें।
    }
finding-term-missing = शब्दावली में “{ $source }” का अनुवाद “{ $preferred }” है।
finding-term-forbidden = { $choices ->
    [0] शब्दावली के अनुसार “{ $source }” के लिए “{ $target }” नहीं लिखना है।
   *[other] “{ $source }” के लिए “{ $target }” नहीं, “{ $preferred }” लिखें।
    }
finding-untranslated = यह मूल वाक्य जैसा ही है। क्या इसका अनुवाद हो गया है?
finding-untranslated-part = “{ $target }” मूल जैसा ही है। क्या इसका अनुवाद हो गया है?
finding-length-short = अनुवाद मूल से बहुत छोटा है। कहीं कुछ छूट तो नहीं गया?
finding-length-long = अनुवाद मूल से बहुत लंबा है। कहीं कुछ जुड़ तो नहीं गया?
finding-repetition = “{ $words }” लगातार { $times } बार आया है।
finding-script-foreign = “{ $target }” { $script } में लिखा है।
finding-script-latin = “{ $target }” अंग्रेज़ी अक्षरों में है। इसका अनुवाद करें या इसे अपनी लिपि में लिखें।
finding-script-neighbour = “{ $target }” { $language } का शब्द लगता है।
finding-script-sign = “{ $target }” में कोई मात्रा या चिह्न दो बार, ग़लत जगह या टुकड़ों में टाइप हुआ है।
finding-script-stray = यहाँ कोई छिपा हुआ या बिगड़ा हुआ चिह्न है ({ $code })।
finding-spelling-variant = टीम “{ $target }” नहीं, “{ $preferred }” लिखती है।
finding-spelling-rare = क्या आपका मतलब “{ $usual }” है? टीम ने उसे { $count } बार लिखा है।
finding-punctuation-end = मूल के अंत में “{ $source }” है, पर अनुवाद के अंत में वैसा चिह्न नहीं है।
finding-punctuation-pair = इस { $target } का जोड़ीदार चिह्न नहीं मिला।
finding-punctuation-slip = { $kind ->
    [twice] यह चिह्न दो बार टाइप हुआ है।
    [bar] यहाँ खड़ी रेखा (|) नहीं, पूर्ण विराम (।) लगाएँ।
   *[space] यहाँ फ़ालतू खाली जगह है।
    }
finding-tag-missing = टैग { $source } अनुवाद में नहीं है।
finding-tag-added = टैग { $target } फ़ालतू है, मूल में इसकी जगह नहीं है।
finding-tag-order = टैग { $target } ग़लत जगह बंद हो रहा है।
finding-tag-link = पता { $source } ज्यों का त्यों लिखें।
finding-consistency = दूसरी पंक्ति में इसी वाक्य का अनुवाद “{ $other }” है।
finding-legacy-font = यह कृति देव फ़ॉन्ट में टाइप हुआ है और इसे यूनिकोड में बदलना होगा। इसमें लिखा है: { $reading }

script-gujr = गुजराती लिपि
script-deva = देवनागरी
script-other = दूसरी लिपि
script-language = { $code ->
    [guj] गुजराती
    [mar] मराठी
    [hin] हिंदी
   *[other] दूसरी भाषा ({ $code })
    }
