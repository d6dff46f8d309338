## Sending and merging

nothing-to-send = कोई पंक्ति नहीं मिली: ये सब या तो पूरी हो चुकी हैं, या किसी के पास हैं।
nobody-to-send-to = चुनिए कि पंक्तियाँ किसे भेजनी हैं।
overlap-needs-two = साझा पंक्तियों के लिए कम से कम दो लोग चाहिए।
other-project = यह किसी दूसरे प्रोजेक्ट “{ $name }” की फ़ाइल है।
only-a-return = यह प्रोजेक्ट “{ $name }” को लौटाया गया काम है। वह प्रोजेक्ट खोलकर इसे वहाँ मिलाइए।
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
restored-old-file = पुरानी फ़ाइल { $file } नाम से रखी है।

## The Team screen

ui-team = टीम
ui-team-about = पंक्तियाँ पेन ड्राइव या चैट ऐप से भेजिए, लौटा हुआ काम मिलाइए और उसकी समीक्षा कीजिए।
ui-batches = बैच
ui-review = समीक्षा
ui-reports = रिपोर्ट
ui-backups = बैकअप
ui-send = भेजें
ui-send-about = हर अनुवादक के लिए एक फ़ाइल, जिसमें मसौदे, शब्दावली, निर्देश और याददाश्त होती है।
ui-send-rows = पंक्तियाँ भेजें
ui-unheld = अभी किसी को नहीं दी गईं: { $rows }
ui-merge = मिलाएँ
ui-merge-about = लौटाई हुई फ़ाइलें या पूरे प्रोजेक्ट, किसी भी क्रम में। एक फ़ाइल दो बार मिलाने से कुछ नहीं बिगड़ता।
ui-merge-files = मिलाने के लिए फ़ाइलें चुनें
ui-who-holds = किसके पास क्या है
ui-last-heard = पिछली बार मिलाया
ui-merges = मिलान
ui-rows-back = { $rows } में से { $back } लौटीं
ui-batch-sent = बैच { $number }, { $days ->
    [0] आज
    *[other] { $days } दिन पहले
    }
ui-no-drafts = बिना मसौदे
ui-send-news = समीक्षा भेजें
ui-send-news-to = { $name } को समीक्षा भेजें
ui-send-news-about = इस बैच में नई पंक्तियाँ नहीं हैं। इससे उन्हें आपके सुधार, लौटाई हुई पंक्तियाँ और नई शब्दावली व याददाश्त मिलेगी। नई पंक्तियों के हर बैच में भी ये जाते हैं।
ui-reassign = किसी और को दें
ui-reassign-from = { $name } की अधूरी पंक्तियाँ किसी और को दें
ui-also-called = दूसरा नाम: { $name }
ui-separate = अलग करें
ui-same-person = यह वही व्यक्ति है जो…
ui-same-person-about = “{ $name }” का काम इस नाम में गिना जाए:
ui-join-names = नाम जोड़ें
ui-to-whom = किसे
ui-new-translators = नए अनुवादक, बीच में कॉमा लगाकर
ui-which-rows = कौन-सी पंक्तियाँ
ui-any = कोई भी
ui-of-document = दस्तावेज़
ui-as-in-editor = जो अनुवाद वाले पन्ने की छँटाई में दिख रही हैं
ui-most-rows = कुल कितनी (खाली छोड़ें तो सारी)
ui-row-numbers = या ठीक ये, जैसे 1-200
ui-overlap = तुलना के लिए सबको एक जैसी पंक्तियाँ
ui-blind-batch = बिना मसौदे और बिना मिलते वाक्यों के, ताकि परीक्षा के अनुवाद निष्पक्ष रहें
ui-not-a-count = “{ $text }” पूरी संख्या नहीं है।
ui-write-batches = फ़ाइलें लिखें
ui-batch-folder = बैच कहाँ रखें
ui-batches-written = भेजने के लिए तैयार: { $files }
ui-merge-preview = इन फ़ाइलों में क्या है
ui-merge-preview-about = अभी कुछ नहीं बदला है। किसी का पाठ मिटता नहीं, और मिलान वापस लिया जा सकता है।
ui-merged = काम मिला दिया गया।
ui-merged-with-conflicts = काम मिला दिया गया। सुलझाने वाली पंक्तियाँ: { $count }। खिड़की के नीचे की कड़ी से वे खुलेंगी।
ui-back-out = वापस लें
ui-back-out-question = इस मिलान से आया काम अलग रख दें? कुछ मिटेगा नहीं, और जिन पंक्तियों पर आपने बाद में काम किया है वे वैसी ही रहेंगी।
ui-take-up-merge = फिर से लें
ui-take-up-question = इस मिलान से आया काम फिर से ले लें?
ui-receive = बैच खोलें
ui-batch-received = बैच आपके प्रोजेक्ट में आ गया। { $summary }।
ui-return-work = मेरा काम लौटाएँ
ui-returned = { $file } अपने संयोजक को भेज दीजिए। इसमें पंक्तियाँ: { $rows }।
ui-review-order = क्रम
ui-riskiest-first = ज़्यादा शंका वाली पहले
ui-sample-of = { $count } का नमूना
ui-whose-work = किसका काम
ui-everyone = सबका
ui-review-place = { $count } में से { $place } · शुरू में कुल बाकी: { $waiting }
ui-nothing-waits = कोई पक्की पंक्ति समीक्षा के लिए बाकी नहीं है।
ui-queue-done = यह इनमें से आखिरी थी। अनुवादकों को आपकी समीक्षा अगले बैच के साथ दिखेगी।
ui-draw-again = और खोजें
ui-row-by = पंक्ति { $row }, अनुवाद: { $name }
ui-her-changes = मसौदे में बदलाव
ui-comment-for-her = अनुवादक के लिए टिप्पणी
ui-say-why = टिप्पणी में लिखिए कि इसे क्यों लौटा रहे हैं।
ui-pass-over = अभी नहीं
ui-send-back = लौटाएँ
ui-accept = स्वीकार करें
ui-save-correction = मेरे सुधार के साथ स्वीकार करें
ui-add-up-by = किस हिसाब से जोड़ें
ui-charted = चार्ट
ui-since = कब से
ui-until = कब तक
ui-save-xlsx = XLSX में सहेजें
ui-file-written = { $file } लिख दी गई।
ui-no-work = इस समय में किसी ने अनुवाद नहीं किया।
ui-reports-about = एक पंक्ति एक व्यक्ति के लिए एक ही बार गिनी जाती है, जिस दिन उसने उसे पहली बार पक्का किया। शब्द स्रोत के हैं। बदलाव की दर बताती है कि मसौदे के कितने प्रतिशत शब्द बदले गए।
ui-backups-about = प्रोजेक्ट खुला हो तो हलमा हर पंद्रह मिनट में बैकअप बनाता है। बहाल करने पर बाद का वह सारा काम बचा रहता है जो अब भी पढ़ा जा सके।
ui-back-up-now = अभी बैकअप बनाएँ
ui-check-file = फ़ाइल जाँचें
ui-no-backups = अभी कोई बैकअप नहीं है।
ui-restore-backup = बैकअप से बहाल करें
ui-restore-this = बहाल करें
ui-restore-as = नई फ़ाइल में बहाल करें
ui-restore-question = प्रोजेक्ट को इस बैकअप से और उसकी फ़ाइल में जो कुछ पढ़ा जा सके उससे फिर बनाएँ? पुरानी फ़ाइल उसके पास ही रखी रहेगी।
ui-rescue-file = खराब फ़ाइल से काम बचाएँ
restored = प्रोजेक्ट { $rows } पंक्तियों के साथ बहाल हो गया। पुरानी फ़ाइल से बचाए गए नए बदलाव: { $revisions }।
restored-from = { $time } का बैकअप लिया गया।
restored-passed-over = { $time } का बैकअप खराब है, इसलिए छोड़ दिया गया।
restored-without-backup = कोई बैकअप नहीं मिला, इसलिए केवल फ़ाइल ही पढ़ी गई।
restored-with-loss = पुरानी फ़ाइल नहीं मिली या पूरी नहीं पढ़ी जा सकी, इसलिए हाल का कुछ काम छूट सकता है। पिछले बैच और लौटाई हुई फ़ाइलें फिर से मिलाइए। अनुवादक की पूरी प्रोजेक्ट फ़ाइल में उसका सारा काम होता है।
nothing-to-rescue = इसकी कोई पंक्ति पढ़ी नहीं जा सकती, और इसका कोई बैकअप नहीं है। फ़ाइल जैसी थी वैसी ही है।

## Refusals

file-sealed = यह लौटाया हुआ काम या बैकअप है, प्रोजेक्ट नहीं। इसे इसके प्रोजेक्ट में मिलाइए।
would-replace-work = इस फ़ाइल में दूसरा काम है, जो यहाँ लिखने से मिट जाएगा। दूसरा नाम चुनिए।
no-merge-to-back-out = मिलान { $number } है ही नहीं, या पहले ही वापस लिया जा चुका है।
no-merge-to-take-up = मिलान { $number } वापस लिए गए मिलानों में नहीं है।
backed-out-nothing = कोई पंक्ति नहीं बदली: यही काम बाद के किसी मिलान में भी आया है, या बाद का काम इस पर टिका है।
row-flagged = पंक्ति { $row } छोड़ दी गई, क्योंकि उसका स्रोत बदल गया है। उसे अनुवाद वाले पन्ने पर देखिए।
batch-not-undone = पिछला कदम बैच भेजना था, जो वापस नहीं लिया जा सकता। उसकी पंक्तियाँ किसी और को दे दीजिए।
version-by = { $name }
version-sent-back = { $name } ने लौटाया
ui-flag-reshaped-twice = दो लोगों ने इस पंक्ति को अलग-अलग तरह से बाँटा या जोड़ा है, इसलिए इसका पाठ आसपास की पंक्तियों में दो बार है। उनमें से एक समूह छोड़ दीजिए, फिर इस पंक्ति को हटा दीजिए।
merged-answers = { $count } जवाब
adapter-added = बैच के साथ मॉडल “{ $name }” आया है। अब यह कंप्यूटर उसी से मसौदे बनाएगा।
adapter-not-added = पंक्तियाँ आ गईं, पर बैच का मॉडल नहीं जुड़ सका: { $cause }
ui-most-useful = वे पंक्तियाँ जिनसे सबसे ज़्यादा सीख मिले
adapter-lacks-base = इस कंप्यूटर पर “{ $name }” का आधार मॉडल नहीं है, इसलिए बैच के साथ आए मसौदे इस्तेमाल होंगे। आधार मॉडल आ जाए तो बैच दोबारा खोलें।
ui-scope-commented = टिप्पणी वाली
