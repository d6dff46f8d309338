//! BLEU with sacreBLEU's settings `case:mixed|smooth:exp`, on words cut as `mteval-v13a` cuts them.

use crate::grams::{Overlap, overlaps};
use crate::spaced;

pub const ORDERS: usize = 4;

/// Of texts whose tokens stand between spaces.
pub fn count(hypothesis: &str, reference: &str) -> [Overlap; ORDERS] {
    overlaps(&Vec::from_iter(spaced(hypothesis)), &Vec::from_iter(spaced(reference)))
}

/// A sentence is scored on the orders that it is long enough to have; a corpus on all four.
pub fn score(orders: &[Overlap], is_sentence: bool) -> f64 {
    let ([length, wanted, matched], present) = (orders[0], orders.iter().take_while(|order| order[0] > 0).count());
    if matched == 0 || present < ORDERS && !is_sentence {
        return 0.0;
    }
    let (mut logarithms, mut stand_in) = (0.0, 1.0);
    for &[all, _, shared] in &orders[..present] {
        stand_in /= if shared == 0 { 2.0 } else { 1.0 };
        logarithms += (if shared == 0 { stand_in } else { f64::from(shared) } / f64::from(all)).ln();
    }
    let brevity = (1.0 - f64::from(wanted) / f64::from(length)).min(0.0);
    100.0 * (brevity + logarithms / present as f64).exp()
}

/// Sets ASCII punctuation apart, except an apostrophe, a hyphen in a word, and a point or comma in a number.
pub fn tokenised(text: &str) -> String {
    let undone = [("<skipped>", ""), ("-\n", ""), ("&quot;", "\""), ("&amp;", "&"), ("&lt;", "<"), ("&gt;", ">")];
    let text = undone.iter().fold(text.trim_end().to_owned(), |text, (from, to)| text.replace(from, to));
    let mut letters = vec![' '];
    for letter in text.chars().chain([' ']) {
        let stands_alone = letter.is_ascii_punctuation() && !"',-.".contains(letter);
        if stands_alone { letters.extend([' ', letter, ' ']) } else { letters.push(letter) }
    }
    let is_stop = |letter: char| letter == '.' || letter == ',';
    let letters =
        in_pairs(&letters, |one, next| (!one.is_ascii_digit() && is_stop(next)).then_some([one, ' ', next, ' ']));
    let letters =
        in_pairs(&letters, |one, next| (is_stop(one) && !next.is_ascii_digit()).then_some([' ', one, ' ', next]));
    String::from_iter(in_pairs(&letters, |one, next| {
        (one.is_ascii_digit() && next == '-').then_some([one, ' ', next, ' '])
    }))
}

/// As with a regular expression, a letter that one replacement used is not looked at again.
fn in_pairs(mut rest: &[char], replace: impl Fn(char, char) -> Option<[char; 4]>) -> Vec<char> {
    let mut letters = Vec::with_capacity(rest.len() + 16);
    while let [one, others @ ..] = rest {
        rest = others;
        match others.first().and_then(|&next| replace(*one, next)) {
            Some(spaced) => (_, rest) = (letters.extend(spaced), &others[1..]),
            None => letters.push(*one),
        }
    }
    letters
}
