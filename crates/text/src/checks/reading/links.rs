//! Addresses, which are not language and must come through unchanged.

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
    fn a_link_leaves_the_full_stop_to_its_sentence() {
        assert_eq!(
            ["www.example.org/a1.", "me@example.org।", "@me", "well."].map(link_length),
            [Some(18), Some(14), None, None]
        );
    }
}
