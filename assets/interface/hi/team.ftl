## Sending and merging

nothing-to-send = कोई पंक्ति नहीं मिली: ये सब या तो पूरी हो चुकी हैं, या किसी के पास हैं।
nobody-to-send-to = चुनिए कि पंक्तियाँ किसे भेजनी हैं।
overlap-needs-two = साझा पंक्तियों के लिए कम से कम दो लोग चाहिए।
other-project = यह किसी दूसरे प्रोजेक्ट “{ $name }” की फ़ाइल है।
only-a-return = यह प्रोजेक्ट “{ $name }” को लौटाया गया काम है। वह प्रोजेक्ट खोलकर इसे वहाँ मिलाइए।
no-such-merge = मिलान { $number } के साथ यह नहीं हो सकता।
merged-but-not-opened = बैच आपके प्रोजेक्ट में मिला दिया गया है। { $cause }
open-elsewhere = यह प्रोजेक्ट हलमा की दूसरी खिड़की में खुला है। वहीं काम जारी रखिए।
already-one-person = ये पहले से एक ही व्यक्ति हैं।
share-size = पंक्तियाँ: { $rows }, शब्द: { $words }
share-reassigned = किसी और के पास की अधूरी पंक्तियाँ: { $rows }। उनका देर से आया काम फिर भी मिल जाएगा।
merged-rows = नई पंक्तियाँ: { $count }
merged-edited = बदली पंक्तियाँ: { $count }
merged-reviewed = समीक्षा हुई: { $count }
merged-terms = शब्द: { $count }
merged-comments = टिप्पणियाँ: { $count }
merged-conflicts = टकराव: { $count }
merged-flagged = ध्यान देने वाली पंक्तियाँ: { $count }
merged-nothing = कुछ नया नहीं
merged-settings = कोई नया अनुवाद नहीं
job-sending = बैच लिखे जा रहे हैं
job-merging = काम मिलाया जा रहा है

## Review and reports

doubt-unchanged = मसौदा बिना बदले पक्का किया गया।
doubt-hasty = मसौदा { $seconds } सेकंड में बिना बदले पक्का किया गया।
doubt-length = इसकी लंबाई ऐसे स्रोत की सामान्य लंबाई की { $percent }% है।
not-a-day = “{ $text }” तारीख नहीं है। 2027-01-31 की तरह लिखिए।
report-is-xlsx = रिपोर्ट एक वर्कबुक है, इसलिए उसका नाम .xlsx पर खत्म होना चाहिए।
job-counting = गिनती जारी है
work-person = व्यक्ति
work-day = दिन
work-domain = विषय
work-round = दौर
work-all = सब
work-sentences = वाक्य
work-words = शब्द
work-hours = घंटे
work-hter = बदलाव की दर (HTER)
work-accepted = स्वीकार
work-corrected = सुधारे गए
work-sent_back = लौटाए गए
work-reviews = की गई समीक्षाएँ

## Backups

job-backing-up = बैकअप बन रहा है
job-restoring = प्रोजेक्ट बहाल हो रहा है
backup-failed = बैकअप नहीं बन सका। { $cause }
file-sound = फ़ाइल ठीक है। सभी { $revisions } बदलाव अपने चेकसम से मिलते हैं।
restored = प्रोजेक्ट बहाल हो गया। पुरानी फ़ाइल से बचाए गए नए बदलाव: { $revisions }।
restored-old-file = पुरानी फ़ाइल { $file } नाम से रखी है।
