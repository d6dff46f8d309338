//! Tags and placeholders: parts of a text that are not language and must come through unchanged.

use std::borrow::Cow;

use crate::{Span, folded, words};

/// The tags in a text, in order.
pub fn tags(text: &str) -> impl Iterator<Item = Span> {
    let mut end = 0;
    std::iter::from_fn(move || {
        loop {
            let start = end + text.as_bytes()[end..].iter().position(|byte| b"<{%".contains(byte))?;
            let length = tag_length(&text[start..]);
            end = start + length.unwrap_or(1);
            if length.is_some() {
                return Some(Span::new(start, end));
            }
        }
    })
}

/// The length of the tag or placeholder that `text` starts with: `<x id="1"/>`, `</b>`, `{0}`, `{name}`, `%s`, `%1$d`.
pub(crate) fn tag_length(text: &str) -> Option<usize> {
    let inside = text.get(1..)?;
    match text.as_bytes()[0] {
        b'<' => {
            let body = &inside[..inside.find(['<', '>'])?];
            let name = body.strip_prefix('/').unwrap_or(body);
            let attributes =
                name.trim_start_matches(|letter: char| letter.is_ascii_alphanumeric() || ":_-".contains(letter));
            let is_tag = name.starts_with(|first: char| first.is_ascii_alphabetic())
                && (matches!(attributes.trim(), "" | "/") || attributes.starts_with(' ') && attributes.contains('='));
            (is_tag && inside[body.len()..].starts_with('>')).then_some(body.len() + 2)
        }
        b'{' => {
            let name = inside.find(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_')?;
            (name > 0 && inside[name..].starts_with('}')).then_some(name + 2)
        }
        b'%' => {
            let numbered = inside.trim_start_matches(|digit: char| digit.is_ascii_digit()).strip_prefix('$');
            let after = numbered.unwrap_or(inside).strip_prefix(['s', 'd'])?;
            (!after.starts_with(char::is_alphanumeric)).then_some(text.len() - after.len())
        }
        _ => None,
    }
}

/// The words alone, for a drafter to read or learn from.
pub fn without_tags(text: &str) -> Cow<'_, str> {
    if tags(text).next().is_none() { text.into() } else { take_out(text).0.into() }
}

/// Puts the tags of `source` into a draft that was made without them.
///
/// They keep their order, so pairs stay nested. Each goes beside its word where the draft has that word too, and
/// otherwise as far into the draft as it was into the source.
pub fn with_tags_of(source: &str, draft: &str) -> String {
    let (plain, found) = take_out(source);
    if found.is_empty() {
        return draft.to_owned();
    }
    let draft = &without_tags(draft);
    let (theirs, ours): (Vec<_>, Vec<_>) = (words(&plain).collect(), words(draft).collect());
    let twin = |word: usize| {
        let word = folded(theirs.get(word)?.of(&plain));
        let mut same = (0..ours.len()).filter(|&index| folded(ours[index].of(draft)) == word);
        same.next().filter(|_| same.next().is_none())
    };
    let (mut tagged, mut done) = (String::new(), 0);
    for Taken { tag, at, spaced } in found {
        let passed = theirs.partition_point(|word| word.start < at);
        let ends_word = passed > 0 && !spaced[0];
        let beside = if ends_word { twin(passed - 1).map(|word| word + 1) } else { twin(passed) };
        let gap = beside.unwrap_or((passed * ours.len() + theirs.len() / 2) / theirs.len().max(1));
        let (after_last, before_next) =
            (gap.checked_sub(1).map(|last| ours[last].end), ours.get(gap).map(|next| next.start));
        let place = match at {
            0 => 0,
            _ if at >= plain.len() => draft.len(),
            _ if ends_word => after_last.unwrap_or(0),
            _ => before_next.or(after_last).unwrap_or(0),
        };
        let place = place.max(done);
        tagged.push_str(&draft[done..place]);
        done = place;
        if spaced[0] && !tagged.ends_with(char::is_whitespace) {
            tagged.push(' ');
        }
        tagged.push_str(tag);
        if spaced[1] && !draft[done..].starts_with(char::is_whitespace) {
            tagged.push(' ');
        }
    }
    (tagged + &draft[done..]).trim().to_owned()
}

struct Taken<'a> {
    tag: &'a str,
    /// Where it was, in the text without tags.
    at: usize,
    /// Whether a space came before it, and after it.
    spaced: [bool; 2],
}

fn take_out(text: &str) -> (String, Vec<Taken<'_>>) {
    let (mut plain, mut found, mut done) = (String::new(), Vec::new(), 0);
    let push = |plain: &mut String, piece: &str| {
        plain.push_str(if plain.is_empty() || plain.ends_with(char::is_whitespace) {
            piece.trim_start()
        } else {
            piece
        });
    };
    for span in tags(text) {
        push(&mut plain, &text[done..span.start]);
        let spaced = [text[..span.start].ends_with(' '), text[span.end..].starts_with(' ')];
        found.push(Taken { tag: span.of(text), at: plain.len(), spaced });
        done = span.end;
    }
    push(&mut plain, &text[done..]);
    plain.truncate(plain.trim_end().len());
    (plain, found)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    #[test]
    fn comparisons_and_percentages_are_not_tags() {
        let lengths =
            ["<x id=\"1\"/> a", "</g>", "{0}", "%1$s.", "<5 and >3", "<a and b>", "% of", "%दर", "{}"].map(tag_length);
        assert_eq!(lengths, [Some(11), Some(4), Some(3), Some(4), None, None, None, None, None]);
    }

    #[test]
    fn a_drafter_reads_only_words() {
        assert_eq!(without_tags("Give <x id=\"1\"/> <b>good</b> seeds {0}"), "Give good seeds");
    }

    #[test]
    fn tags_come_back_beside_their_words_or_in_proportion() {
        assert_eq!(with_tags_of("<b>Go home.</b>", "घर जाओ।"), "<b>घर जाओ।</b>");
        assert_eq!(with_tags_of("Give <x id=\"1\"/> seeds", "बीज दो"), "बीज <x id=\"1\"/> दो");
        assert_eq!(
            with_tags_of("Call <b>108</b> from any phone.", "किसी फ़ोन से 108 लगाओ।"),
            "किसी फ़ोन से <b>108</b> लगाओ।"
        );
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn every_tag_survives_in_order(source in "(<b>|</b>|\\{0\\}|[ a1की।]){0,12}", draft in "[ a1की।]{0,12}") {
            let all = |text: &str| tags(text).map(|tag| tag.of(text).to_owned()).collect::<Vec<_>>();
            let tagged = with_tags_of(&source, &draft);
            prop_assert_eq!(all(&tagged), all(&source));
            prop_assert_eq!(without_tags(&tagged).replace(' ', ""), draft.replace(' ', ""));
        }
    }
}
