## Editing a language profile

profile-broken = भाषा की प्रोफ़ाइल की पंक्ति { $line } पढ़ी नहीं जा सकी: { $cause }
profile-no-code = भाषा की प्रोफ़ाइल में कोड लिखना ज़रूरी है, जैसे code = "bhb"।
profile-bad-script = “{ $value }” किसी लिपि का कोड नहीं है। चार अक्षर लिखें, जैसे Deva या Latn।
profile-bad-digits = “{ $value }” में दस अंक नहीं हैं। शून्य से नौ तक के अंक बिना खाली जगह के लिखें।
profile-bad-number = प्रोफ़ाइल की संख्याओं में “{ $value }” कोई संख्या नहीं है। इसे 25 या "0.5" की तरह लिखें।
profile-bad-month = प्रोफ़ाइल के महीनों में “{ $value }” की जगह 1 से 12 तक की संख्या लिखें।

## Checks

check-name-untranslated = अनुवाद नहीं हुआ
check-untranslated = यह मूल वाक्य जैसा ही है। क्या इसका अनुवाद हो गया है?
