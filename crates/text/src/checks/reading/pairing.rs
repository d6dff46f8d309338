//! Which number of the source became which number of the translation.

use super::numbers::{Form, Number, is_same, read};
use super::text::Text;

pub(crate) struct Pairing {
    /// The same value on both sides, perhaps in another form.
    pub kept: Vec<(Number, Number)>,
    /// One is a year, and the other its last two digits.
    pub years: Vec<(Number, Number)>,
    /// Only in the source.
    pub lost: Vec<Number>,
    /// Only in the translation.
    pub gained: Vec<Number>,
}

impl Pairing {
    pub fn new(source: &Text, target: &Text) -> Self {
        let mut pairing = Self { kept: Vec::new(), years: Vec::new(), lost: read(source), gained: read(target) };
        let is_twin = |one: &Number, other: &Number| one.form == other.form && is_same(one.value, other.value);
        let has_same_unit = |one: &Number, other: &Number| {
            let unit =
                |text: &Text<'_>, number: &Number| text.tokens.get(number.tokens.end)?.sense.unit.map(str::to_owned);
            unit(source, one) == unit(target, other)
        };
        let mut kept = pairing.take(|one, other| {
            is_twin(one, other) && one.is_doubtful == other.is_doubtful && has_same_unit(one, other)
        });
        kept.extend(pairing.take(is_twin));
        kept.extend(pairing.take(|one, other| one.form == other.form && one.agrees_with(other)));
        kept.extend(pairing.take(|one, other| !is_month_and_word(one, other) && one.agrees_with(other)));
        kept.extend(take_split(&mut pairing.lost, &mut pairing.gained));
        kept.extend(
            take_split(&mut pairing.gained, &mut pairing.lost).into_iter().map(|(whole, parts)| (parts, whole)),
        );
        pairing.years = pairing.take(|one, other| is_cut_year(one, other) || is_cut_year(other, one));
        pairing.kept = kept;
        pairing
    }

    fn take(&mut self, belong: impl Fn(&Number, &Number) -> bool) -> Vec<(Number, Number)> {
        let mut pairs = Vec::new();
        for source in std::mem::take(&mut self.lost) {
            match self.gained.iter().position(|target| belong(&source, target)) {
                Some(index) => pairs.push((source, self.gained.remove(index))),
                None => self.lost.push(source),
            }
        }
        pairs
    }
}

fn is_month_and_word(one: &Number, other: &Number) -> bool {
    matches!((one.form, other.form), (Form::Month, Form::Words) | (Form::Words, Form::Month))
}

fn is_cut_year(long: &Number, short: &Number) -> bool {
    let is_year = long.digits.len() == 4 && long.tokens.len() == 1 && (1000.0..2200.0).contains(&long.value);
    is_year && short.tokens.len() == 1 && short.digits == long.digits[2..]
}

/// Pairs a number with the parts that the other side says it in: "two and a half", "half a million", "10 000".
fn take_split(wholes: &mut Vec<Number>, parts: &mut Vec<Number>) -> Vec<(Number, Number)> {
    let mut pairs = Vec::new();
    for whole in std::mem::take(wholes) {
        let find = |length| parts.windows(length).position(|run| makes(run, &whole)).map(|start| start..start + length);
        let Some(run) = [2, 3].into_iter().find_map(find) else {
            wholes.push(whole);
            continue;
        };
        let (first, last) = (&parts[run.start], &parts[run.end - 1]);
        let joined = Number {
            span: first.span.through(last.span),
            tokens: first.tokens.start..last.tokens.end,
            ..whole.clone()
        };
        parts.drain(run);
        pairs.push((whole, joined));
    }
    pairs
}

fn makes(parts: &[Number], whole: &Number) -> bool {
    let values = || parts.iter().map(|part| part.value);
    if parts.windows(2).any(|pair| pair[1].tokens.start - pair[0].tokens.end > 2) {
        false
    } else if parts.iter().any(|part| part.form == Form::Words) {
        whole.may_be(values().sum()) || whole.may_be(values().product())
    } else {
        // Thousands set apart by spaces, or a time such as 10.30 written as 10:30.
        let is_cut = parts[parts.len() - 1].digits.len() == 3 || whole.value < 25.0 && parts[1].digits.len() == 2;
        is_cut && parts.iter().flat_map(|part| part.digits.bytes()).eq(whole.digits.bytes())
    }
}
