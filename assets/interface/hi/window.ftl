## Words that many screens use

ui-halma = हलमा
ui-add = जोड़ें
ui-cancel = रद्द करें
ui-choose = चुनें…
ui-close = बंद करें
ui-edit = बदलें
ui-find = खोजें
ui-name = नाम
ui-none = कोई नहीं
ui-note = नोट
ui-remove = हटाएँ
ui-remove-question = “{ $name }” हटा दें?
ui-save = सहेजें
ui-stop = रोकें
ui-text = पाठ
ui-showing = { $total } में से { $shown } दिख रहे हैं
ui-seconds = { $seconds } सेकंड
ui-minutes = { $minutes } मिनट
ui-hours = { $hours } घंटे { $minutes } मिनट
ui-megabytes = { $size } MB
ui-fault = हलमा के अंदर कुछ गड़बड़ हुई ({ $cause })। सहेजा हुआ काम सुरक्षित है।

## The first screen

ui-tagline = मिलकर अनुवाद करें। हर सुधार से अगला मसौदा बेहतर बनता है।
ui-new-project = नया प्रोजेक्ट
ui-new-project-about = भाषाएँ चुनें, फिर अपना पाठ लाएँ।
ui-open-project = खोलें
ui-open-project-about = कोई प्रोजेक्ट, या संयोजक का भेजा हुआ काम।
ui-try-sample = नमूना आज़माएँ
ui-try-sample-about = मसौदों के साथ छोटा हिंदी पाठ। कुछ डाउनलोड नहीं करना है।
ui-recent = हाल के प्रोजेक्ट
ui-create = बनाएँ
ui-from-language = किस भाषा से
ui-to-language = किस भाषा में
ui-third-language = तीसरी भाषा
ui-other-language = कोई और…
ui-language-code = उसका कोड, जैसे gon
ui-save-in = कहाँ रखें
ui-bad-project-name = प्रोजेक्ट का नाम इन चिह्नों के बिना लिखें: { $characters }
ui-who = कौन काम कर रहा है?
ui-who-about = आपके अनुवाद किए हर वाक्य के साथ आपका नाम रहेगा।
ui-your-name = आपका नाम
ui-new-person = कोई और
ui-begin = शुरू करें

## Around every screen

ui-close-project = प्रोजेक्ट बंद करें
ui-coordinator = संयोजक
ui-translate = अनुवाद
ui-progress = प्रगति
ui-done-of = { $total } में से { $done } पूरे
ui-count-left = { $count } बाकी
ui-count-sent-back = { $count } सुधार के लिए वापस
ui-count-conflicts = { $count } सुलझाने हैं
ui-count-today = आज { $count }
ui-saved = सहेज लिया
ui-saving = सहेजा जा रहा है…
ui-not-saved = सहेजा नहीं गया
ui-save-failed = आपका अभी लिखा हुआ सहेजा नहीं गया है। यह विंडो खुली रखें, हलमा कोशिश कर रहा है। { $cause }
ui-unsaved-about = यह पाठ सहेजा नहीं जा सका। बंद करने से पहले इसे कहीं कॉपी कर लें।
ui-close-anyway = फिर भी बंद करें
ui-keep-open = खुला रखें

## Settings

ui-settings = सेटिंग
ui-interface-language = हलमा की भाषा
ui-theme = रंग
ui-theme-system = कंप्यूटर के अनुसार
ui-theme-light = हल्के
ui-theme-dark = गहरे
ui-text-size = अक्षरों का आकार
ui-larger = अक्षर बड़े करें
ui-smaller = अक्षर छोटे करें
ui-own-language = हलमा आपकी अपनी भाषा में
ui-own-language-about = हलमा के शब्दों को फ़ाइल में सहेजकर उनका अनुवाद करें। फ़ाइल को अपनी भाषा का नाम दें, जैसे bhb.ftl, और उसे यहाँ जोड़ें।
ui-export-interface = शब्द सहेजें
ui-add-interface = भाषा जोड़ें

## Shortcuts

ui-shortcuts = शॉर्टकट
ui-shortcuts-about = शॉर्टकट बटन की जगह से चलते हैं, इसलिए हर कीबोर्ड लेआउट में काम करते हैं। Ctrl+Alt और Ctrl+Space आपके टाइपिंग टूल के लिए छोड़े गए हैं।
ui-phonetic = अंग्रेज़ी अक्षरों से देवनागरी लिखें
ui-phonetic-about = अंग्रेज़ी अक्षरों से लिखना: pani लिखने पर पानी दिखेगा। Space से चुना हुआ शब्द आता है, अंक से कोई दूसरा। Esc से अंग्रेज़ी अक्षर बने रहते हैं, और { "|" } से पूर्ण विराम आता है।
ui-key-confirm = पक्का करके अगली बाकी पंक्ति पर जाएँ
ui-key-previous = ऊपर की पंक्ति
ui-key-next = नीचे की पंक्ति
ui-key-match = मिलते-जुलते वाक्य का अनुवाद लें
ui-key-take-word = धुँधले सुझाव का एक शब्द लें
ui-key-take-rest = पूरा सुझाव लें
ui-key-alternatives = कर्सर वाले शब्द की जगह दूसरे शब्द
ui-key-fix = चेतावनी का सुझाया सुधार करें
ui-key-dismiss = इस पंक्ति की चेतावनी हटाएँ
ui-key-concordance = किसी शब्द के पिछले अनुवाद देखें

## The state of a row

ui-status = स्थिति
ui-status-new = नया
ui-status-drafted = मसौदा
ui-status-editing = पक्का नहीं किया
ui-status-confirmed = पक्का
ui-status-reviewed = जाँचा हुआ
ui-status-rejected = लौटाया गया
ui-status-conflict = दो रूप
ui-status-skipped = छोड़ा गया
ui-origin-repeat = मसौदा: यही वाक्य पहले पक्का हो चुका है
ui-origin-fuzzy = मसौदा: मिलते-जुलते वाक्य से ({ $score }%)
ui-origin-words = मसौदा: टीम के शब्दों से
ui-origin-model = मसौदा: मॉडल { $name } से
ui-origin-pivot = मसौदा: { $name } और स्मृति से, { $language } के रास्ते

## The list of rows

ui-rows = पंक्तियाँ
ui-row = पंक्ति { $row }
ui-scope-all = सभी पंक्तियाँ
ui-scope-left = बाकी काम
ui-scope-flagged = अनुवाद के बाद बदली हुई
ui-scope-corrected = जाँच में सुधारी गई
ui-all-documents = सभी दस्तावेज़
ui-all-domains = सभी विषय
ui-all-authors = सभी लोग
ui-all-findings = चेतावनी हो या न हो
ui-any-warning = कोई भी चेतावनी
ui-listed = { $count ->
    [one] { $count } पंक्ति
    *[other] { $count } पंक्तियाँ
    }
ui-clear-filter = सभी पंक्तियाँ दिखाएँ
ui-no-rows = अभी अनुवाद के लिए कुछ नहीं है। कोई पाठ या तालिका लाएँ।
ui-no-rows-yet = अभी अनुवाद के लिए कुछ नहीं है। अपने संयोजक से काम माँगें।
ui-no-rows-match = ऐसी कोई पंक्ति नहीं है।
ui-all-done = इस सूची में अब कोई और पंक्ति बाकी नहीं है।
ui-go-to = पंक्ति पर जाएँ
ui-row-number = पंक्ति का नंबर
ui-sample-warning = नमूने के भीली शब्द एक भाषा मॉडल ने लिखे हैं। किसी भीली बोलने वाले ने इन्हें जाँचा नहीं है।

## The open row

ui-translation-of = पंक्ति { $row } का अनुवाद
ui-type-here = अनुवाद लिखें
ui-confirm = पक्का करें
ui-nothing-to-confirm = पहले अनुवाद लिखें।
ui-confirmed-with-warning = पंक्ति { $row } में चेतावनी है। { $warning }
ui-your-changes = आपके बदलाव
ui-one-word = एक शब्द
ui-the-rest = पूरा
ui-comes-from = “{ $word }” के लिए:
ui-no-alternatives = अभी कोई दूसरा शब्द पता नहीं है
ui-other-is-draft = मसौदा; देखकर सहेजने पर पक्का होगा
ui-copy-source = स्रोत की नकल करें
ui-findings = चेतावनियाँ
ui-fix = सुधारें
ui-fix-with = { $text } लिखें
ui-dismiss = इस पंक्ति में अनदेखा करें
ui-more-findings = { $count } और हैं
ui-show-dismissed = { $count } हटाई हुई चेतावनी वापस लाएँ
ui-undo = पहले जैसा करें
ui-redo = फिर से करें
ui-undone = वापस लिया: { $step }
ui-redone = फिर से किया: { $step }
ui-nothing-to-undo = वापस लेने को कुछ नहीं है।
ui-nothing-to-redo = फिर से करने को कुछ नहीं है।
ui-blind = इस पंक्ति का अनुवाद अपने शब्दों में करें। इसका मसौदा नहीं दिया गया है, ताकि इससे मसौदों को परखा जा सके।
ui-sent-back = जाँच करने वाले ने यह पंक्ति लौटाई है।
ui-sent-back-with = लौटाई गई। { $name }: { $comment }
ui-corrected-by = { $name } का सुधार
ui-flag-source-changed = अनुवाद के बाद स्रोत सुधारा गया है। फिर से पढ़कर पक्का करें।
ui-flag-withdrawn = यह पंक्ति प्रोजेक्ट से निकाल ली गई है। इस पर आपका काम सुरक्षित है।
ui-flag-reshaped = किसी ने यह पंक्ति बाँटी या जोड़ी है। अपना पाठ नई पंक्तियों में लिखकर इसे हटा दें।
ui-put-away = हटा दें
ui-conflict = इस पंक्ति को लोगों ने अलग-अलग लिखा है। कौन-सा रखें?
ui-conflict-in-source = स्रोत को लोगों ने अलग-अलग सुधारा है। कौन-सा रखें?
ui-settle-first = नीचे दिए रूपों में से एक चुनें।
ui-both-changes = दोनों बदलाव
ui-write-another = नया लिखें
ui-take-this = यह लें

## Mending the source

ui-edit-source = स्रोत सुधारें, बाँटें या जोड़ें
ui-source-of = पंक्ति { $row } का स्रोत
ui-source-about = स्रोत सुधारने पर उसका अनुवाद फिर से पक्का करना होगा।
ui-split = कर्सर की जगह से बाँटें
ui-join = अगली पंक्ति से जोड़ें
ui-skip = यह पंक्ति छोड़ें
ui-skip-reason = इसके स्रोत में क्या गड़बड़ है?
ui-skipped-because = छोड़ी गई: { $reason }
ui-take-up = फिर से लें

## Find and replace

ui-find-replace = खोजें और बदलें
ui-replace = बदलें
ui-replace-with = इसकी जगह लिखें
ui-whole-words = केवल पूरे शब्द
ui-replace-about = सूची की पंक्तियों के अनुवाद में। एक Ctrl+Z से सब पहले जैसा हो जाएगा।
ui-replace-count = इतनी पंक्तियाँ बदलेंगी: { $count }
ui-replace-count-first = इतनी पंक्तियाँ बदलेंगी: { $count }। पहली { $shown } ये हैं।
ui-replaced = { $count } पंक्तियों में बदला। Ctrl+Z से पहले जैसा हो जाएगा।

## Beside the row

ui-panel = इस पंक्ति के लिए मदद
ui-tab-aids = मदद
ui-tab-concordance = शब्द खोज
ui-tab-comments = टिप्पणी
ui-tab-history = इतिहास
ui-matches = मिलते-जुलते वाक्य
ui-no-matches = अभी ऐसा कोई वाक्य पक्का नहीं हुआ है।
ui-no-terms = इस वाक्य में शब्दावली का कोई शब्द नहीं है। जोड़ने के लिए शब्द चुनकर Ctrl+E दबाएँ।
ui-insert = यह शब्द लिखें
ui-word-or-phrase = शब्द या वाक्यांश
ui-concordance-about = देखें कि टीम ने किसी शब्द का क्या अनुवाद किया है। पंक्ति में शब्द चुनकर Ctrl+K दबाएँ, या यहाँ लिखें।
ui-nothing-found = यह किसी अनुवाद किए वाक्य में नहीं मिला।
ui-write-comment = टिप्पणी लिखें
ui-history-about = हर रूप में उसका बदलाव दिखता है। किसी एक पर “तुलना” दबाकर देखें कि बाकी उससे कैसे अलग हैं।
ui-compare = तुलना
ui-restore = वापस लाएँ
ui-kind-import = फ़ाइल से आया
ui-kind-edit = बदला गया
ui-kind-resolve = सुलझाया गया
ui-was-undone = वापस लिया गया
ui-revision-effort = { $time }, { $keys } बटन
ui-revision-distance = मसौदे के { $count } अक्षर बदले

## The glossary

ui-glossary = शब्दावली
ui-glossary-about = वे शब्द और नाम जो टीम ने तय किए हैं। मसौदे और जाँच इन्हीं के अनुसार चलते हैं।
ui-add-term = शब्द जोड़ें
ui-edit-term = शब्द बदलें
ui-term = स्रोत का शब्द
ui-preferred = इसका अनुवाद
ui-forbidden = यह कभी न लिखें
ui-forms = स्रोत में इसके दूसरे रूप
ui-use-commas = एक से ज़्यादा हों तो बीच में कॉमा लगाएँ।
ui-is-name = यह किसी व्यक्ति या जगह का नाम है
ui-team-has-written = टीम ने यह लिखा है:
ui-unchecked = बिना जाँचा
ui-unchecked-about = इसे भाषा मॉडल ने लिखा है; किसी बोलने वाले ने जाँचा नहीं है।
ui-proposed-terms = शब्दावली के लिए सुझाव
ui-proposed-about = ये पक्के वाक्यों में मिले हैं। जोड़ने के लिए किसी को चुनें।
ui-seen-in = { $count } पक्के वाक्यों में मिला

## Guidelines and checks

ui-guidelines = निर्देश
ui-guidelines-about = यह टीम कैसे अनुवाद करती है।
ui-guidelines-hint = टीम ने जो तय किया है वह लिखें: संख्या, तारीख़ और नाम कैसे लिखने हैं, कौन-सी वर्तनी चलेगी, किससे पूछना है।
ui-no-guidelines = आपके संयोजक ने अभी निर्देश नहीं लिखे हैं।
ui-rules = जाँच
ui-rules-about = लिखते समय हलमा किन बातों पर ध्यान दिलाए। कोई भी जाँच सहेजने से नहीं रोकती।
ui-checks = चेतावनियाँ
ui-level-usual = सामान्य
ui-level-error = ग़लती
ui-level-warning = चेतावनी
ui-level-hint = सुझाव
ui-level-off = बंद
ui-thresholds = सीमाएँ
ui-shortest = इससे कम हो तो बहुत छोटा (आम लंबाई का %)
ui-longest = इससे ज़्यादा हो तो बहुत लंबा (आम लंबाई का %)
ui-same-words = इतने शब्दों तक वाक्य स्रोत जैसा रह सकता है
ui-common-word = इतनी बार आने पर शब्द आम माना जाए
ui-spellings = वर्तनी
ui-spellings-about = कोई दूसरी वर्तनी लिखे, तो हलमा टीम की वर्तनी सुझाता है।
ui-right-spelling = टीम की वर्तनी
ui-other-spellings = दूसरी वर्तनियाँ, बीच में कॉमा लगाकर
ui-profiles = भाषाएँ
ui-profiles-about = हर भाषा के अंक, संख्याओं के शब्द, महीने, इकाइयाँ और छोटे रूप। जाँच इन्हीं से होती है।
ui-model-written = मॉडल के लिखे हुए, जिन्हें किसी बोलने वाले ने नहीं जाँचा: { $parts }
ui-profile-form = उद्धरण चिह्नों के बीच के शब्द बदलें; बाकी वैसा ही रहने दें।
ui-keep-code = भाषा का कोड { $code } ही रहना चाहिए।

## My work

ui-my-work = मेरा काम
ui-my-work-about = आपने किस दिन कितना पक्का किया। लंबे विराम काम के समय में नहीं गिने जाते।
ui-no-effort = कोई पंक्ति पक्की करें, फिर आपका काम यहाँ दिखेगा।
ui-latest-day = आपके काम का ताज़ा दिन, { $day }
ui-day = दिन
ui-rows-confirmed = पक्की पंक्तियाँ
ui-words = शब्द
ui-active-time = काम का समय
ui-keystrokes = दबाए गए बटन
ui-draft-changed = मसौदा कितना बदला

## Texts in and out

ui-texts = पाठ
ui-texts-about = पाठ लाएँ, और अनुवाद बाहर ले जाएँ।
ui-import = फ़ाइल से लाएँ
ui-import-formats = पाठ, Word, Excel, CSV, TMX, XLIFF या शब्दावली। फ़ाइलें खींचकर इस विंडो पर भी छोड़ सकते हैं।
ui-choose-files = फ़ाइलें चुनें…
ui-import-as = किस रूप में लाएँ
ui-import-detect = अनुवाद हो तो पक्का, नहीं तो अनुवाद के लिए
ui-import-source = अनुवाद के लिए पंक्तियाँ
ui-import-pairs = पक्के अनुवाद
ui-domain = विषय, जैसे स्वास्थ्य
ui-origin = कहाँ से मिला
ui-licence = लाइसेंस
ui-credit = श्रेय
ui-import-about = ये चारों खाली रह सकते हैं। ये पाठ के साथ रखे जाते हैं।
ui-imported = { $count } जुड़ गए
ui-import-report = क्या-क्या आया
ui-import-counts = { $added } जुड़े, { $updated } बदले, { $repeated } पहले से थे, { $skipped } छोड़े गए
ui-documents = दस्तावेज़
ui-show-rows = पंक्तियाँ देखें
ui-export = फ़ाइल में निकालें
ui-export-about = हर पंक्ति, उसके अनुवाद और स्थिति के साथ।
ui-export-as = { $format }
ui-exported = { $rows } पंक्तियाँ निकालीं। इनमें { $untranslated } का अनुवाद बाकी है।

## Models

ui-models = मॉडल
ui-drafter = इस प्रोजेक्ट के मसौदे कौन बनाए
ui-memory = टीम की याददाश्त
ui-memory-about = हलमा में पहले से है। आपके पक्के किए हर वाक्य से सीखती है।
ui-in-use = चालू है
ui-use-model = इसे चलाएँ
ui-model-missing = इस प्रोजेक्ट का मॉडल { $name } इस कंप्यूटर पर नहीं है। उसे जोड़ने तक याददाश्त मसौदे बनाएगी।
ui-draft-all = सभी मसौदे अभी बनाएँ
ui-draft-all-about = नहीं तो हर पंक्ति का मसौदा आपके पहुँचने से ठीक पहले बनता है।
ui-drafted = { $drafted } मसौदे बने, जिनमें { $doubtful } पर शक है। { $undrafted } का मसौदा नहीं बना।
ui-fill-language = { $language } के मसौदे बनाएँ
ui-filled = जाँचने के लिए { $count } मसौदे बने
ui-replay = मसौदे कितने काम के हैं
ui-replay-about = हलमा आपके पक्के वाक्यों को क्रम से लेता है, और हर वाक्य सीखने से पहले उसका मसौदा बनाकर देखता है।
ui-measure = नापें
ui-replay-chrf = आपके अनुवाद से मेल (chrF++)
ui-replay-ter = 100 में से कितने शब्द सुधारने पड़ें (TER)
ui-replay-keys = सुझाव लेने पर 100 की जगह कितने बटन
ui-higher-is-better = ज़्यादा हो तो अच्छा
ui-lower-is-better = कम हो तो अच्छा
ui-replay-axis = बाएँ से दाएँ: तब तक कितने वाक्य सीखे जा चुके थे।
ui-replay-empty = पहले कुछ वाक्य पक्के करें।
ui-add-model = मॉडल जोड़ें
ui-add-model-about = हलमा एक बार उसकी छोटी और तेज़ प्रति बनाता है।
ui-from-folder = फ़ोल्डर से
ui-choose-folder = फ़ोल्डर चुनें
ui-adapter = एडैप्टर का फ़ोल्डर, अगर हो
ui-tag-for = { $language } के लिए इसका टैग
ui-tag-missing = { $tag } (इसमें नहीं है)
ui-tags-about = अगर मॉडल ने आपकी भाषा किसी दूसरी भाषा के टैग से सीखी है, तो वही टैग चुनें।
ui-model-added = मॉडल { $name } जुड़ गया।
ui-stock-model = इसे हिंदी और अंग्रेज़ी आती है; भीली आपके सिखाने पर ही आएगी।
ui-download = डाउनलोड करें
ui-download-about = डाउनलोड { $size } का है। बीच में रुक जाए तो फिर शुरू करें, वह वहीं से आगे बढ़ेगा।
ui-accept-licence = मुझे यह लाइसेंस स्वीकार है
ui-models-about = मसौदे इसी कंप्यूटर पर बनते हैं। आपका लिखा बाहर तभी जाता है जब आप किसी बाहरी सर्वर के लिए सहमति दें।
ui-from-folder-about = Hugging Face के रूप में NLLB, T5 या mT5 चेकपॉइंट, जैसे आपकी टीम का प्रशिक्षित किया हुआ।
ui-from-stick = दूसरे लैपटॉप से
ui-from-stick-about = वह मॉडल फ़ाइल जो हलमा ने USB में सहेजी हो।
ui-choose-model-file = मॉडल फ़ाइल चुनें
ui-save-model = USB में सहेजें
ui-model-saved = “{ $name }” सहेज दिया गया। अब USB दूसरे लैपटॉप में लगा सकते हैं।
ui-prefix = शुरुआती शब्द
ui-prefix-about = वे शब्द जो T5 को हर वाक्य से पहले मिलते हैं
ui-prefix-later = इस मॉडल में भाषा के टैग नहीं हैं। जोड़ने के बाद इसके शुरुआती शब्द जाँच लें।
ui-endpoint = सर्वर पर चलने वाला भाषा मॉडल
ui-endpoint-about = llama.cpp, Ollama, या OpenAI जैसा कोई भी सर्वर।
ui-set-up = तैयार करें
ui-endpoint-url = पता
ui-served-as = वहाँ मॉडल का नाम
ui-examples = उदाहरण के जोड़े
ui-context = संदर्भ (टोकन)
ui-wait-seconds = इंतज़ार (सेकंड)
ui-key = कुंजी, अगर चाहिए
ui-nearest-examples = वाक्य से मिलते-जुलते उदाहरण चुनें
ui-with-dictionary = वाक्य के शब्दों की शब्दावली भी दें
ui-grammar = व्याकरण के नोट, अगर हों
ui-agree-to-send = मेरी सहमति है कि इस प्रोजेक्ट का पाठ उस पते पर जाए
ui-preview-prompt = निर्देश देखें
ui-guide = मार्गदर्शिका
