interface-text-broken = पंक्ति { $line } Fluent के नियमों के अनुसार नहीं है: { $cause }
not-an-id = “{ $text }” हलमा की लिखी हुई पहचान नहीं है

## Files and disks. Each cause follows the file's name.

in-file = { $file }: { $cause }
file-missing = यह फ़ाइल या इसका फ़ोल्डर नहीं मिला। अगर यह पेन ड्राइव में है, तो उसे लगाइए।
file-exists = इस नाम की फ़ाइल पहले से है। दूसरा नाम चुनिए।
file-is-folder = यह फ़ोल्डर है, फ़ाइल नहीं।
file-forbidden = हलमा को इसकी अनुमति नहीं है। हो सकता है यह केवल पढ़ने के लिए हो, या किसी दूसरे प्रोग्राम में खुली हो।
file-read-only = यहाँ कुछ सहेजा नहीं जा सकता: फ़ाइल केवल पढ़ने के लिए है, या हटा दी गई है।
file-busy = कोई दूसरा प्रोग्राम इस पर काम कर रहा है। थोड़ी देर में फिर कोशिश कीजिए।
file-damaged = फ़ाइल खराब या अधूरी है ({ $cause })।
disk-full = डिस्क भर गई है। कुछ जगह खाली करके फिर कोशिश कीजिए; पहले सहेजा हुआ काम सुरक्षित है।
disk-failed = डिस्क ने जवाब नहीं दिया ({ $cause })। हो सकता है वह भर गई हो या निकल गई हो; पहले सहेजा हुआ काम सुरक्षित है।
not-a-project = यह हलमा की फ़ाइल नहीं है।
newer-format = यह फ़ाइल नए हलमा से बनी है (फ़ॉर्मैट { $found }; यह हलमा { $known } तक जानता है)। इसे खोलने के लिए हलमा को अपडेट कीजिए।

## Rows

no-such-row = पंक्ति { $row } नहीं है।
empty-text = पाठ खाली है।
row-in-conflict = पंक्ति { $row } के दो रूप हैं। पहले उसे सुलझाइए।
split-needs-two-parts = स्रोत को दो अक्षरों के बीच से बाँटिए, ताकि दोनों ओर पाठ रहे।
nothing-to-join = इस दस्तावेज़ का अगला वाक्य यहाँ नहीं है, इसलिए जोड़ने को कुछ नहीं है।
already-reshaped = यह पंक्ति पहले ही बाँटी या जोड़ी जा चुकी है।
not-a-row = “{ $text }” कोई पंक्ति नहीं है। 7, 7.2 या 1-200,305 की तरह लिखिए।
text-too-long = पाठ { $limit } अक्षरों से लंबा है।
not-reshaped = यह पंक्ति कहीं और बाँटी या जोड़ी नहीं गई है।
no-conflict = पंक्ति { $row } में कोई टकराव नहीं है।
nothing-to-review = इसका अनुवाद अभी किसी ने नहीं किया, इसलिए जाँचने को कुछ नहीं है।
correction-of-one-row = सुधार एक ही पंक्ति के लिए होता है।
no-such-check = “{ $name }” नाम की कोई जाँच नहीं है।
no-such-entry = “{ $word }” सूची में नहीं है।

## Projects and people

no-project-open = कोई प्रोजेक्ट खुला नहीं है।
nobody-signed-in = पहले बताइए कि कौन काम कर रहा है।
no-data-folder = इस कंप्यूटर पर हलमा के डेटा का फ़ोल्डर तय नहीं है। HALMA_HOME में कोई फ़ोल्डर दीजिए।
reply-not-sent = हलमा अपना जवाब नहीं भेज सका ({ $cause })।
not-a-language = “{ $text }” भाषा का कोड नहीं है। दो या तीन अक्षरों का कोड लिखिए, जैसे hin या bhb।
language-twice = भाषा { $language } दो बार दी गई है।
language-not-here = इस प्रोजेक्ट में “{ $language }” भाषा नहीं है। इसमें { $known } हैं।
no-such-person = इस प्रोजेक्ट में “{ $name }” नाम का कोई व्यक्ति नहीं है।
name-shared = “{ $name }” नाम के कई लोग हैं। नाम की जगह इनमें से एक पहचान दीजिए: { $ids }।
name-length = नाम में 1 से { $limit } अक्षर होने चाहिए।
would-replace-project = यह हलमा का प्रोजेक्ट है; यहाँ लिखने से वह मिट जाएगा। दूसरा नाम चुनिए।
file-too-large = फ़ाइल { $limit } MB से बड़ी है।
file-not-utf8 = यह UTF-8 पाठ नहीं है। इसे UTF-8 में सहेजिए।
interface-file-name = फ़ाइल का नाम उसकी भाषा पर रखिए, जैसे gu.ftl।

## Import and export

round-no-pairs = अभी कोई अनुवाद पक्का नहीं हुआ, इसलिए सिखाने को कुछ नहीं है।

## Models and drafts

no-such-model = इस कंप्यूटर पर “{ $name }” नाम का कोई मॉडल नहीं है।
model-exists = “{ $name }” नाम का मॉडल पहले से है। दूसरा नाम चुनिए, या पहले उसे हटाइए।
model-name-unfit = “{ $name }” मॉडल का नाम नहीं हो सकता। { $limit } तक अक्षर, अंक, बिंदु और डैश लिखिए, और “memory” नहीं।
model-lacks-language = मॉडल “{ $name }” में { $tag } टैग नहीं है, यानी वह यह भाषा नहीं जानता। इस भाषा पर सिखाया हुआ मॉडल लीजिए, या याददाश्त से मसौदा बनाइए। अगर इस मॉडल ने यह भाषा किसी दूसरे टैग से सीखी है, तो मॉडल वाले पन्ने पर वह टैग चुनिए या यह चलाइए: halma model tag { $name } { $code }=TAG
model-lacks-tag = मॉडल में { $tag } भाषा-टैग नहीं है।
model-failed = मॉडल नहीं चल सका: { $cause }
project-model-missing = प्रोजेक्ट का मॉडल “{ $name }” इस कंप्यूटर पर नहीं है। उसे जोड़िए, या याददाश्त से मसौदा बनाइए।
download-failed = { $url }: डाउनलोड नहीं हो सका ({ $cause })। फिर कोशिश करने पर वह वहीं से आगे बढ़ेगा।
download-damaged = { $url }: डाउनलोड अपने चेकसम से नहीं मिलता, इसलिए हटा दिया गया। फिर कोशिश कीजिए।
draft-cut-short = मॉडल बीच में रुक गया, इसलिए वाक्य का कुछ हिस्सा छूटा हो सकता है।
draft-looped = मॉडल ने यहाँ एक ही बात दोहराई है।
draft-unknown-letters = मॉडल ये अक्षर नहीं पढ़ सकता: { $letters }

## Jobs

cancelled = रद्द किया गया।
job-finding = खोज जारी है
job-checking = जाँच जारी है
job-replacing = बदला जा रहा है
job-drafting = मसौदे बन रहे हैं
job-importing = पाठ लाया जा रहा है
job-exporting = फ़ाइल लिखी जा रही है
job-downloading = डाउनलोड जारी है
job-quantizing = मॉडल तैयार हो रहा है

## Steps that can be undone

step-edit = संपादन
step-confirm = पक्का करना
step-fix-source = स्रोत का सुधार
step-split = बाँटना
step-join = जोड़ना
step-clear-reshaped = पंक्ति छिपाना
step-skip = छोड़ना
step-comment = टिप्पणी
step-review = समीक्षा
step-resolve = टकराव सुलझाना
step-replace = बदलना
step-term = शब्दावली का बदलाव
step-spelling = वर्तनी का बदलाव
step-import = पाठ लाना

## Replaying and filling

job-replaying = जोड़ियाँ दोहराई जा रही हैं
replay-no-pairs = किसी भी पंक्ति में { $from } और { $to } दोनों नहीं हैं।
replay-same-language = दो अलग भाषाएँ चुनिए।
fill-not-other = { $code } इस प्रोजेक्ट की स्रोत या लक्ष्य भाषा है। केवल इसकी कोई अन्य भाषा भरी जा सकती है।
fill-needs-model = भाषा भरने के लिए मॉडल चाहिए। मॉडल जोड़िए और उसे चुनिए।
## Training, and where models run

models-device = मॉडल इस पर चलते हैं: { $device }
job-training = प्रशिक्षण चल रहा है
train-bad-line = पंक्ति { $line }: { $cause }
train-begun = { $pairs } जोड़ों पर प्रशिक्षण ({ $skipped } बहुत लंबे जोड़े छोड़े गए), { $device } पर।
train-new-letters = मॉडल ये अक्षर सीखेगा: { $letters }
train-resumed = चरण { $step } से आगे बढ़ रहे हैं।
train-checked = दौर { $epoch }: त्रुटि { $loss }, dev chrF++ { $score }।
train-done = मॉडल “{ $name }” तैयार है। उसका एडाप्टर यहाँ है: { $folder }
step-reshape = बाँटना या जोड़ना
step-setting = सेटिंग का बदलाव
job-copying = मॉडल की नकल बन रही है
model-takes-no-prefix = “{ $name }” में शुरुआती शब्द नहीं लगते। वे सिर्फ़ T5 मॉडल के लिए हैं।
nothing-adopted = अभी कोई मॉडल अपनाया ही नहीं गया, इसलिए लौटने को कुछ नहीं है।
train-only-nllb = “{ $name }” का प्रशिक्षण यहाँ नहीं हो सकता, सिर्फ़ NLLB का हो सकता है। T5 के लिए दौर की train.py चलाएँ।
row-not-drafted = पंक्ति { $row } का मसौदा नहीं बना: { $cause }
endpoint-failed = { $url }: { $cause }
endpoint-no-translation = मॉडल का जवाब खाली था, या इस भाषा की लिपि में नहीं था
endpoint-damaged = फ़ाइल ख़राब है। यह मॉडल हटाकर दोबारा जोड़ें
endpoint-url-unfit = पता http://localhost:8080/v1 जैसा होना चाहिए। उसमें पासवर्ड या प्रश्नचिह्न न हो।
endpoint-needs-consent = { $url } इस कंप्यूटर से बाहर है। वाक्य, उदाहरण और शब्दावली वहाँ जाएँगे, इसलिए पहले आपकी सहमति चाहिए (--agree-to-send)।
endpoint-settings-unfit = संदर्भ कम से कम { $context } टोकन और इंतज़ार कम से कम एक सेकंड का हो। उदाहरण { $examples } तक और व्याकरण { $megabytes } MB तक हो सकता है।
not-prompted = “{ $name }” निर्देश से चलने वाला मॉडल नहीं है।
prompt-too-long = वाक्य { $context } टोकन के संदर्भ में नहीं समाता
prompt-trimmed = मॉडल का संदर्भ छोटा है, इसलिए निर्देश का कुछ हिस्सा छोड़ दिया गया।
draft-chatter = मॉडल ने और लाइनें भी लिखी थीं, जो छोड़ दी गईं। देख लें कि यही अनुवाद है।
