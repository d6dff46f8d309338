//! Reading numbers, in digits of any script or in words.

use std::ops::Range;

use super::lexicon::NumberWord;
use super::text::{Kind, Text};
use crate::Span;

#[derive(Clone)]
pub(crate) struct Number {
    pub span: Span,
    pub tokens: Range<usize>,
    pub value: f64,
    /// Other fair readings: the 2 of "2-3 million" is also two million.
    pub also: Vec<f64>,
    /// Its leading figure in ASCII digits, without separators; empty for words.
    pub digits: String,
    pub form: Form,
    /// Its absence from the other side proves nothing.
    pub is_doubtful: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Form {
    Digits,
    Words,
    /// A month's name, standing for its number.
    Month,
}

impl Number {
    pub fn may_be(&self, value: f64) -> bool {
        self.also.iter().chain([&self.value]).any(|&reading| is_same(reading, value))
    }

    pub fn agrees_with(&self, other: &Self) -> bool {
        other.also.iter().chain([&other.value]).any(|&value| self.may_be(value))
    }
}

pub(super) fn is_same(one: f64, other: f64) -> bool {
    one == other || (one - other).abs() <= one.abs() * 1e-15
}

pub(crate) fn digit_value(character: char) -> Option<u8> {
    let code = character as u32;
    let zero = match code {
        0x30..=0x39 | 0x660..=0x669 | 0x6F0..=0x6F9 | 0x1C50..=0x1C59 | 0xFF10..=0xFF19 => code & !0xF,
        // The Indic scripts all keep their digits at the same place in their blocks.
        0x900..=0xDFF if (0x66..=0x6F).contains(&(code & 0x7F)) => code & !0x7F | 0x66,
        0x2080..=0x2089 => 0x2080,
        _ => return None,
    };
    Some((code - zero) as u8)
}

fn digits_at(text: &Text, index: usize) -> Option<String> {
    let token = text.tokens.get(index).filter(|token| token.kind == Kind::Digits)?;
    Some(token.text.chars().filter_map(digit_value).map(|digit| char::from(b'0' + digit)).collect())
}

/// The digits after the token at `index`, if that is `separator` and touches digits on both sides.
fn digits_after(text: &Text, index: usize, separator: &str) -> Option<String> {
    let joins =
        text.tokens.get(index)?.text == separator && text.touches_previous(index) && text.touches_previous(index + 1);
    digits_at(text, index + 1).filter(|_| joins && text.tokens[index - 1].kind == Kind::Digits)
}

/// The tokens of each date such as 24/04/2020, 24.4.20 or 2020-04-24.
pub(crate) fn numeric_dates<'a>(text: &'a Text) -> impl Iterator<Item = Range<usize>> + 'a {
    let date_at = |index: usize| {
        let first = digits_at(text, index)?;
        let separator = text.tokens.get(index + 1).filter(|mark| matches!(mark.text, "/" | "." | "-"))?.text;
        let (month, last) = (digits_after(text, index + 1, separator)?, digits_after(text, index + 3, separator)?);
        let (day, year) = if first.len() == 4 { (last, first) } else { (first, last) };
        let (day, month) = (day.parse::<u8>().ok()?, month.parse::<u8>().ok()?);
        let is_date = matches!(year.len(), 2 | 4) && (1..=12).contains(&day.min(month)) && day.max(month) <= 31;
        is_date.then_some(index..index + 5)
    };
    (0..text.tokens.len()).filter_map(date_at)
}

pub(super) fn read(text: &Text) -> Vec<Number> {
    let mut numbers = Vec::<Number>::new();
    let mut index = 0;
    while index < text.tokens.len() {
        let Some(mut number) = figure_at(text, index).or_else(|| word_at(text, index)) else {
            index += 1;
            continue;
        };
        let alone = number.value;
        extend(text, &mut number);
        // In "2-3 million" and "2 to 3 million" the scale is shared.
        if let Some(before) = numbers.last_mut().filter(|before| index - before.tokens.end <= 2 && before.value < alone)
        {
            before.also.push(before.value * (number.value / alone));
        }
        index = number.tokens.end;
        numbers.push(number);
    }
    numbers
}

fn figure_at(text: &Text, start: usize) -> Option<Number> {
    let mut digits = digits_at(text, start)?;
    let mut end = start + 1;
    // Thousands are grouped in threes, or in twos before a last three.
    let groups: Vec<_> = (0..8).map_while(|group| digits_after(text, start + 1 + 2 * group, ",")).collect();
    let is_grouped = |count: &usize| {
        groups[count - 1].len() == 3 && groups[..*count].iter().all(|group| matches!(group.len(), 2 | 3))
    };
    if let Some(count) = (1..=groups.len()).rev().find(is_grouped).filter(|_| digits.len() <= 3) {
        digits += &groups[..count].concat();
        end += 2 * count;
    }
    let in_dotted_chain =
        start > 0 && digits_after(text, start - 1, ".").is_some() || digits_after(text, end + 2, ".").is_some();
    let fraction = digits_after(text, end, ".").filter(|_| !in_dotted_chain);
    let value = format!("{digits}.{}", fraction.as_deref().unwrap_or_default()).parse().ok()?;
    if let Some(fraction) = fraction {
        digits += &fraction;
        end += 2;
    }
    let is_afternoon = (13.0..24.0).contains(&value) && digits_after(text, end, ":").is_some();
    Some(Number {
        span: text.tokens[start].span.through(text.tokens[end - 1].span),
        tokens: start..end,
        value,
        also: Vec::from_iter(is_afternoon.then_some(value - 12.0)),
        is_doubtful: digits == "00",
        digits,
        form: Form::Digits,
    })
}

fn word_at(text: &Text, start: usize) -> Option<Number> {
    let token = text.tokens.get(start)?;
    let (value, form, is_doubtful) = match (token.sense.number, token.sense.month) {
        (_, Some(month)) => (f64::from(month), Form::Month, true),
        (Some(NumberWord::Cardinal(value)), _) => (value, Form::Words, token.sense.is_doubtful || value < 2.0),
        (Some(NumberWord::Ordinal(value)), _) => (value, Form::Words, token.sense.is_doubtful || value <= 2.0),
        (Some(NumberWord::Adjusts(change)), _) => {
            let next = figure_at(text, start + 1).or_else(|| {
                let is_cardinal = matches!(text.tokens.get(start + 1)?.sense.number?, NumberWord::Cardinal(value) if !is_scale(value));
                is_cardinal.then(|| word_at(text, start + 1))?
            });
            if let Some(next) = next {
                let (span, tokens) = (token.span.through(next.span), start..next.tokens.end);
                return Some(Number {
                    span,
                    tokens,
                    value: next.value + change,
                    form: Form::Words,
                    is_doubtful: false,
                    ..next
                });
            }
            (1.0 + change, Form::Words, true)
        }
        (Some(NumberWord::Joins) | None, None) => return None,
    };
    let (also, digits) = (Vec::new(), String::new());
    Some(Number { span: token.span, tokens: start..start + 1, value, also, digits, form, is_doubtful })
}

fn is_scale(value: f64) -> bool {
    value >= 100.0 && is_same(value, 10_f64.powf(value.log10().round()))
}

/// Takes in the words that go on with a number: "twenty-five", "5 million", "एक लाख 44 हज़ार".
fn extend(text: &Text, number: &mut Number) {
    let scale_at = |index: usize| match text.tokens.get(index)?.sense.number? {
        NumberWord::Cardinal(value) => Some(value).filter(|&value| is_scale(value)),
        _ => None,
    };
    let mut parts = vec![number.value];
    let mut last_scale = scale_at(number.tokens.start);
    // An ending closes a number.
    while number.form != Form::Month
        && number.tokens.len() < 24
        && !text.tokens[number.tokens.end - 1].sense.is_inflected
    {
        let Some(after) = text.tokens.get(number.tokens.end) else { break };
        let is_joined = matches!(after.sense.number, Some(NumberWord::Joins));
        let at = number.tokens.end + usize::from(is_joined || after.is_hyphen());
        let Some(next) = word_at(text, at).or_else(|| figure_at(text, at)).filter(|next| next.form != Form::Month)
        else {
            break;
        };
        let last = parts[parts.len() - 1];
        if let Some(scale) = scale_at(at).filter(|&scale| !is_joined && last_scale.is_none_or(|before| before < scale))
        {
            let smaller = parts.iter().position(|&part| part < scale).unwrap_or(parts.len() - 1);
            let count: f64 = parts.drain(smaller..).sum();
            parts.push(count * scale);
            last_scale = Some(scale);
        } else {
            let is_spelled = number.form == Form::Words && next.form == Form::Words;
            let fills_tens =
                is_spelled && (20.0..100.0).contains(&last) && last % 10.0 == 0.0 && (1.0..10.0).contains(&next.value);
            let fills_scale = (!is_joined || is_spelled)
                && !after.is_hyphen()
                && last_scale.is_some_and(|scale| {
                    let next_scale = scale_at(next.tokens.end);
                    next.value < scale && (is_spelled || next_scale.is_some()) && next_scale != Some(scale)
                });
            if !fills_tens && !fills_scale {
                break;
            }
            parts.push(next.value);
            last_scale = None;
        }
        if text.tokens[at].sense.is_doubtful {
            number.also.push(number.value);
        } else {
            number.also.clear();
            number.is_doubtful = false;
        }
        number.value = parts.iter().sum();
        (number.span.end, number.tokens.end) = (next.span.end, next.tokens.end);
    }
}

#[cfg(test)]
mod tests {
    use super::super::Lexicon;
    use super::*;
    use crate::Profile;

    fn values(code: &str, text: &str) -> Vec<f64> {
        read(&Text::new(text, &Lexicon::new(&Profile::of(code), None))).iter().map(|number| number.value).collect()
    }

    #[test]
    fn figures_are_read_in_any_script_and_grouping() {
        assert_eq!(values("hin", "२५, ૨૫, 1,00,000 और 1,234,567.5"), [25.0, 25.0, 1e5, 1_234_567.5]);
        assert_eq!(values("eng", "1,2,30 on 1.4.2020 H5"), [1.0, 2.0, 30.0, 1.0, 4.0, 2020.0, 5.0]);
    }

    #[test]
    fn words_add_up() {
        assert_eq!(values("eng", "one million two hundred thousand; twenty-five; two three"), [1.2e6, 25.0, 2.0, 3.0]);
        assert_eq!(values("hin", "सवा सौ करोड़, साढ़े तीन लाख, एक लाख 44 हज़ार, ढाई"), [1.25e9, 3.5e5, 144e3, 2.5]);
    }
}
