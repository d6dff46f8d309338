//! Faults to plant in a good translation. Nothing here uses the crate's own code or word lists.

use std::ops::Range;

/// Gives the faulty translation, or nothing if this one has no place for the fault.
pub type Fault = fn(&str, &mut Planter) -> Option<String>;

pub const FAULTS: [(&str, Fault); 9] = [
    ("figure changed", change_figure),
    ("figure dropped", |text, planter| Some(splice(text, planter.pick(&figures(text))?, ""))),
    ("number word changed", |text, planter| swap(text, planter, NUMBER_WORDS, |_| true)),
    ("number word dropped", |text, planter| Some(splice(text, planter.pick(&places(text, NUMBER_WORDS))?, ""))),
    ("year shortened", shorten_year),
    ("unit swapped", swap_unit),
    ("half dropped", drop_half),
    ("loop", repeat_phrase),
    ("Gujarati word", insert_gujarati),
];

/// Not "one" and "two", which in Hindi are also "a" and "give".
const NUMBER_WORDS: &str = "तीन चार पांच सात आठ दस बीस तीस पचास";
const UNITS: [&str; 6] = [
    "किलोमीटर मीटर मील फुट इंच",
    "किलोग्राम ग्राम टन लीटर",
    "डॉलर पाउंड यूरो रुपये",
    "मिनट घंटे दिन सप्ताह महीने साल",
    "दिनों घंटों हफ्तों महीनों वर्षों",
    "दाहड़ा महना घंटा हाप्ता",
];

pub struct Planter {
    pub seed: u64,
    pub gujarati: Vec<String>,
}

impl Planter {
    fn below(&mut self, limit: usize) -> usize {
        self.seed = self.seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.seed >> 33) as usize % limit
    }

    fn pick<Item: Clone>(&mut self, items: &[Item]) -> Option<Item> {
        (!items.is_empty()).then(|| items[self.below(items.len())].clone())
    }
}

fn splice(text: &str, place: Range<usize>, replacement: &str) -> String {
    [&text[..place.start], replacement, &text[place.end..]].concat()
}

fn runs(text: &str, belongs: fn(char) -> bool) -> Vec<Range<usize>> {
    let place = |run: &str| {
        let start = run.as_ptr() as usize - text.as_ptr() as usize;
        start..start + run.len()
    };
    text.split(|character| !belongs(character)).filter(|run| !run.is_empty()).map(place).collect()
}

fn figures(text: &str) -> Vec<Range<usize>> {
    runs(text, |character| character.is_ascii_digit())
}

fn places(text: &str, list: &str) -> Vec<Range<usize>> {
    let words = runs(text, |character| ('\u{900}'..='\u{963}').contains(&character));
    words.into_iter().filter(|word| list.split(' ').any(|listed| listed == &text[word.clone()])).collect()
}

fn change_figure(text: &str, planter: &mut Planter) -> Option<String> {
    let figure = planter.pick(&figures(text))?;
    let at = figure.start + planter.below(figure.len());
    let digit = (usize::from(text.as_bytes()[at] - b'0') + 1 + planter.below(9)) % 10;
    Some(splice(text, at..at + 1, &digit.to_string()))
}

fn shorten_year(text: &str, planter: &mut Planter) -> Option<String> {
    let is_year = |figure: &Range<usize>| {
        figure.len() == 4 && matches!(&text[figure.start..figure.start + 2], "18" | "19" | "20")
    };
    let year = planter.pick(&figures(text).into_iter().filter(is_year).collect::<Vec<_>>())?;
    Some(splice(text, year.start..year.start + 2, ""))
}

fn swap(text: &str, planter: &mut Planter, list: &str, fits: impl Fn(&str) -> bool) -> Option<String> {
    let place =
        planter.pick(&places(text, list).into_iter().filter(|place| fits(&text[..place.start])).collect::<Vec<_>>())?;
    let other = planter.pick(&list.split(' ').filter(|&word| word != &text[place.clone()]).collect::<Vec<_>>())?;
    Some(splice(text, place, other))
}

/// A word is a unit where it follows a number.
fn swap_unit(text: &str, planter: &mut Planter) -> Option<String> {
    let ends_in_number = |before: &str| {
        let last = before.split_whitespace().last().unwrap_or_default();
        last.ends_with(|digit: char| digit.is_ascii_digit())
            || NUMBER_WORDS
                .split(' ')
                .chain(["एक", "दो", "दुय", "हजार", "लाख", "मिलियन", "करोड़"])
                .any(|word| word == last)
    };
    let swapped: Vec<_> = UNITS.iter().filter_map(|units| swap(text, planter, units, ends_in_number)).collect();
    planter.pick(&swapped)
}

/// The first or the second half of the words. Half of the time, a dropped second half leaves its closing mark behind.
fn drop_half(text: &str, planter: &mut Planter) -> Option<String> {
    let words: Vec<_> = text.split_whitespace().collect();
    let (first, second) = words.split_at(words.len() / 2);
    let closing = &text[text.trim_end_matches(['।', '.', '?', '!', '"', '”', ' ']).len()..];
    (words.len() >= 6).then(|| match planter.below(4) {
        0 => first.join(" "),
        1 => first.join(" ").trim_end_matches([',', ';']).to_owned() + closing,
        _ => second.join(" "),
    })
}

/// One to four words, said three to six times.
fn repeat_phrase(text: &str, planter: &mut Planter) -> Option<String> {
    let words: Vec<_> = text.split_whitespace().collect();
    let start = planter.pick(&(0..words.len()).collect::<Vec<_>>())?;
    let end = words.len().min(start + 1 + planter.below(4));
    Some([&words[..start], &words[start..end].repeat(3 + planter.below(4)), &words[end..]].concat().join(" "))
}

fn insert_gujarati(text: &str, planter: &mut Planter) -> Option<String> {
    let place = planter.pick(&runs(text, |character| !character.is_whitespace()))?;
    let word = planter.below(planter.gujarati.len());
    Some(splice(text, place, &planter.gujarati[word]))
}
