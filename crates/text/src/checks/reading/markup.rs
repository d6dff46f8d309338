//! Parts of a text that are not language and must come through unchanged.

/// The length of the tag or placeholder that `text` starts with: `<x id="1"/>`, `</b>`, `{0}`, `{name}`, `%s`, `%1$d`.
pub(super) fn tag_length(text: &str) -> Option<usize> {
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

/// The length of the web or e-mail address that `text` starts with.
pub(super) fn link_length(text: &str) -> Option<usize> {
    const LONGEST: usize = 500;
    let in_link = |byte: &u8| byte.is_ascii_graphic() && !b"<>\"(),|[]{}".contains(byte);
    let length = text.bytes().take(LONGEST).take_while(in_link).count();
    let link = text[..length].trim_end_matches(['.', '?', '!', ';', ':', '\'']);
    let is_web = ["http://", "https://", "www."].iter().any(|start| link.starts_with(start));
    let is_mail = link.split_once('@').is_some_and(|(name, host)| !name.is_empty() && host.contains('.'));
    (text.starts_with(char::is_alphanumeric) && (is_web || is_mail)).then_some(link.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comparisons_and_percentages_are_not_tags() {
        let lengths =
            ["<x id=\"1\"/> a", "</g>", "{0}", "%1$s.", "<5 and >3", "<a and b>", "% of", "%दर", "{}"].map(tag_length);
        assert_eq!(lengths, [Some(11), Some(4), Some(3), Some(4), None, None, None, None, None]);
    }

    #[test]
    fn a_link_leaves_the_full_stop_to_its_sentence() {
        assert_eq!(
            ["www.example.org/a1.", "me@example.org।", "@me", "well."].map(link_length),
            [Some(18), Some(14), None, None]
        );
    }
}
