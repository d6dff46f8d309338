//! Kruti Dev 010 is a font that draws Devanagari shapes for Latin characters, so its text is stored as gibberish.

use crate::devanagari::{HALANT, NUKTA, is_consonant, is_devanagari, is_sign, mended};
use crate::{Profile, key, tags};

/// The name of the tag around words that a Kruti Dev document sets in another font.
pub const LATIN_TAG: &str = "latin";

/// Stand-ins for the two signs that are typed where they are drawn, not where they are spoken.
const EARLY_I: char = '\u{FDD0}';
const LATE_R: char = '\u{FDD1}';

/// The text in Unicode. Whatever is not Kruti Dev, such as digits, tags and Devanagari, is kept.
pub fn from_kruti_dev(text: &str) -> String {
    pieces(text).map(|(piece, is_typed)| if is_typed { convert(piece) } else { piece.to_owned() }).collect()
}

/// The text cut at its tags, each piece with whether the font applies to it.
fn pieces(text: &str) -> impl Iterator<Item = (&str, bool)> {
    // The font has letters at `{`, `}` and `%`, so only what a document's reader writes counts as a tag.
    let markup = tags(text).filter(|tag| tag.of(text).starts_with("</") || tag.of(text).contains(" id=\""));
    let (mut done, mut is_latin) = (0, false);
    markup.map(|tag| tag.range()).chain(std::iter::once(text.len()..text.len())).flat_map(move |tag| {
        let before = (&text[done..tag.start], !is_latin);
        done = tag.end;
        is_latin = text[tag.clone()].strip_prefix('<').is_some_and(|tag| tag.starts_with(LATIN_TAG));
        [before, (&text[tag], false)]
    })
}

fn convert(text: &str) -> String {
    let shapes = shapes(text);
    let is_letter = |letter: char| is_devanagari(letter) && letter != '।' || letter == EARLY_I || letter == LATE_R;
    let convert = |piece: &str| {
        let word = piece.trim_end_matches(|letter| !is_letter(letter));
        let (word, colon) =
            word.strip_suffix('ः').filter(|word| !takes_visarga(word)).map_or((word, ""), |word| (word, ":"));
        let rest = piece.trim_start_matches(is_letter);
        mended(&in_spoken_order(word)) + colon + rest
    };
    shapes.split_inclusive(|letter| !is_letter(letter)).map(convert).collect()
}

/// Whether text that should be Devanagari was typed in Kruti Dev.
pub fn is_legacy_font(text: &str, profile: &Profile) -> bool {
    if profile.script != "Deva"
        || text.chars().filter(|&letter| is_devanagari(letter)).count() * 4 > text.chars().count()
    {
        return false;
    }
    let typed: String = pieces(text).filter_map(|(piece, is_typed)| is_typed.then_some(piece)).collect();
    let words = typed.split_whitespace().filter(|word| word.contains(char::is_alphabetic));
    let (count, total) = words.fold((0, 0), |(count, total), word| (count + 1, total + evidence(word)));
    total >= 2 && total * 2 >= count
}

/// How much a word looks like Kruti Dev; below zero if it cannot be.
fn evidence(word: &str) -> i32 {
    const COMMON: &str = "gS gSa gw¡ gks dk dh ds dks fd esa eSa ls us ij vkSj Hkh ugha ;g og ;s ,d bl ml Fkk Fkh Fks rks \
                          tks gh gq, gqvk x;k x, x;h fy, dj D;k vki";
    const RARE_IN_LATIN: &str = "dk gk jk vk tk xk yk pk bk fd fg fj fn fp fv fx fc fo| qj qd ql qe qn qr qx wj wt ;k ;s \
                                 [k /k 'k ?k {k .k \"k Hk Fk Kk Nk Mk Vk Bk Qk kk kj kd kg kx kv kt kp kb kc k; kZ jd vf iz ¡ ¼ ½ ç Ø ª";
    let word = word.trim_end_matches(['A', ']', '\\']);
    if COMMON.split(' ').any(|common| common == word) {
        return 2;
    }
    // Typists slip, but never open a word with a sign or hang one vowel sign on another.
    let drawn = shapes(word).replace("्ा", "").replace("ाे", "ो").replace("ाै", "ौ");
    let spoken = in_spoken_order(&drawn);
    if word.contains("://") || spoken.starts_with(is_sign) || mended(&spoken).len() + 3 < spoken.len() {
        return -2;
    }
    let signs = RARE_IN_LATIN.split(' ').filter(|pair| word.contains(pair)).count() as i32;
    let has_inner_capital =
        word.as_bytes().windows(2).any(|pair| pair[0].is_ascii_lowercase() && pair[1].is_ascii_uppercase());
    (signs + i32::from(has_inner_capital && signs > 0)).min(2)
}

/// The font has one shape for the visarga and the colon.
fn takes_visarga(word: &str) -> bool {
    let word = key(&mended(word));
    ["पुन", "नम", "प्राय", "छ", "अत", "प्रात", "स्वत"].contains(&word.as_str())
        || word.chars().count() > 3 && word.ends_with(['त', 'श']) && !word.ends_with("देश") && !word.ends_with("ित")
}

fn in_spoken_order(word: &str) -> String {
    let mut letters: Vec<char> = Vec::new();
    let mut held = String::new();
    let word = word.replace("्ा", "");
    let mut drawn = word.chars().peekable();
    while let Some(letter) = drawn.next() {
        match letter {
            EARLY_I => {
                held.push('ि');
                held.extend(std::iter::from_fn(|| drawn.next_if(|&next| next == 'ं' || next == LATE_R)));
                continue;
            }
            LATE_R => put_r_first(&mut letters),
            _ => letters.push(letter),
        }
        if letter != HALANT && !matches!(drawn.peek(), Some(&(HALANT | NUKTA))) {
            for sign in held.drain(..) {
                if sign == LATE_R { put_r_first(&mut letters) } else { letters.push(sign) }
            }
        }
    }
    letters.into_iter().chain(held.chars().filter(|&sign| sign != LATE_R)).collect()
}

/// The hook over a syllable is an र् spoken before it. Over इ it makes ई.
fn put_r_first(letters: &mut Vec<char>) {
    let Some(mut at) = letters.iter().rposition(|&letter| !is_sign(letter)) else {
        return letters.extend(['र', HALANT]);
    };
    if letters[at] == 'इ' {
        letters[at] = 'ई';
        return;
    }
    while at > 0 && letters[at - 1] == HALANT {
        let Some(before) = letters[..at].iter().rposition(|&letter| is_consonant(letter)) else { break };
        at = before;
    }
    letters.splice(at..at, ['र', HALANT]);
}

/// What the font draws for each character, in the order drawn.
fn shapes(text: &str) -> String {
    let mut shapes = String::new();
    for typed in text.chars() {
        match shape(typed) {
            // A vowel sign may be typed before the stroke for र that hangs under the same letter.
            Some("्र") if shapes.ends_with(['े', 'ै']) => shapes.insert_str(shapes.len() - 'े'.len_utf8(), "्र"),
            Some(shape) => shapes.push_str(shape),
            None => shapes.push(typed),
        }
    }
    shapes
}

#[rustfmt::skip]
fn shape(typed: char) -> Option<&'static str> {
    Some(match typed {
        'v' => "अ", 'b' => "इ", 'Ã' => "ई", 'm' => "उ", 'Å' => "ऊ", '_' => "ऋ", ',' => "ए",

        'd' => "क", 'x' => "ग", 'Ä' => "घ", '³' => "ङ", 'p' => "च", 'N' => "छ", 't' => "ज", '>' => "झ", '¥' => "ञ",
        'V' => "ट", 'B' => "ठ", 'M' => "ड", '<' => "ढ", 'r' => "त", 'n' => "द", 'u' => "न", 'i' => "प", 'Q' => "फ",
        'c' => "ब", 'e' => "म", ';' => "य", 'j' => "र", 'y' => "ल", 'G' => "ळ", 'o' => "व", 'l' => "स", 'g' => "ह",

        'D' => "क्", '[' => "ख्", 'X' => "ग्", '?' => "घ्", 'P' => "च्", 'T' => "ज्", '÷' | 'Ö' => "झ्", '.' => "ण्",
        'R' => "त्", 'F' => "थ्", '/' | 'è' | 'Ë' => "ध्", 'U' => "न्", 'I' => "प्", '¶' => "फ्", 'C' => "ब्",
        'H' => "भ्", 'E' => "म्", '¸' => "य्", 'Y' => "ल्", 'O' => "व्", 'L' => "स्", 'º' => "ह्",
        '\'' | 'Ü' | '“' | '”' => "श्", '"' | '‘' | '’' => "ष्",

        '{' => "क्ष्", '=' => "त्र", '«' => "त्र्", 'K' => "ज्ञ", 'J' => "श्र", 'ô' => "क्क", 'ä' => "क्त", 'Ø' => "क्र",
        'Ù' | 'Ÿ' => "त्त्", 'é' => "न्न", '™' => "न्न्", 'í' | 'Ì' => "द्द", ')' => "द्ध", '|' => "द्य", '}' => "द्व",
        'æ' => "द्र", 'ç' | 'Á' => "प्र", 'Ý' => "फ्र", 'ê' | 'Í' => "ट्ट", 'ë' | 'Î' => "ट्ठ", 'ì' | 'Ï' => "ड्ड",
        'ï' | 'Ô' => "ड्ढ", 'à' => "ह्न", 'á' => "ह्य", 'ã' => "ह्म", 'â' => "हृ", '–' => "दृ", '—' | 'Ñ' => "कृ",
        '#' => "रु", ':' => "रू", 'z' | 'ª' => "्र", 'î' | 'Ó' => "्य",

        'k' => "ा", 'h' => "ी", 'q' => "ु", 'w' => "ू", '`' => "ृ", 's' => "े", 'S' => "ै", 'W' => "ॅ", '‚' => "ॉ",
        'a' => "ं", '¡' => "ँ", '%' => "ः", '~' => "्", '+' => "़", 'È' => "ीं",
        'f' => "\u{FDD0}", 'Ç' | '¯' => "\u{FDD0}ं", 'Æ' => "\u{FDD0}\u{FDD1}", 'É' => "\u{FDD0}\u{FDD1}ं",
        'Z' => "\u{FDD1}", '±' => "\u{FDD1}ं", 'Ê' => "ी\u{FDD1}",

        'å' => "०", 'ƒ' => "१", '„' => "२", '…' => "३", '†' => "४", '‡' => "५", 'ˆ' => "६", '‰' => "७", 'Š' => "८",
        '‹' => "९",

        'A' => "।", ']' => ",", '-' => ".", '&' => "-", '\\' => "?", '(' => ";", '@' => "/", '¼' => "(", '½' => ")",
        '¿' => "{", 'À' => "}", '¾' => "=", '$' => "+", '^' => "‘", '*' => "’", 'Þ' => "“", 'ß' => "”",
        'ñ' | 'Œ' => "॰", '·' | '•' => "ऽ",
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn kruti_dev_is_recognised_and_converted() {
        assert!(is_legacy_font("Hkkjr ,d ns'k gSA", &Profile::of("hin")));
        assert!(!is_legacy_font("Hkkjr ,d ns'k gSA", &Profile::of("eng")));
        assert_eq!(from_kruti_dev("Hkkjr ,d ns'k gSA"), "भारत एक देश है।");
        let tagged = "<g id=\"1\">Hkkjr</g> <latin id=\"2\">(India)</latin> gSA";
        assert_eq!(from_kruti_dev(tagged), "<g id=\"1\">भारत</g> <latin id=\"2\">(India)</latin> है।");
    }

    #[test]
    fn signs_move_to_where_they_are_spoken() {
        assert_eq!(from_kruti_dev("fdlku fiz; /kkfeZd HkkbZ [kpsZ f[kM+dh"), "किसान प्रिय धार्मिक भाई खर्चे खिड़की");
        assert_eq!(from_kruti_dev("vr% uke% 10%30 घर"), "अतः नाम: 10:30 घर");
    }

    #[test]
    fn other_latin_text_is_not_mistaken_for_it() {
        let texts = [
            "The bookkeeper walks to us.",
            "kya aap kaam karte hain",
            "COVID-19",
            "iPhone",
            "25 kg",
            "",
            "Dhaka",
            "यह gS है",
        ];
        for text in texts {
            assert!(!is_legacy_font(text, &Profile::of("hin")), "{text}");
        }
    }
}
