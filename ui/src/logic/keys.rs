//! Shortcuts go by physical key, so that they work in any keyboard layout.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Confirm,
    Previous,
    Next,
    GoTo,
    TakeMatch(usize),
    TakeWord,
    TakeRest,
    Alternatives,
    CopySource,
    NextTag,
    Fix,
    Dismiss,
    Concordance,
    AddTerm,
    Comment,
    EditSource,
    Find,
    Replace,
    Undo,
    Redo,
    Phonetic,
    Larger,
    Smaller,
    Sheet,
}

pub struct Shortcut {
    pub action: Action,
    /// As printed on the keys. The first is the one to teach.
    pub chords: &'static [&'static str],
    /// The id of the message that says what it does.
    pub says: &'static str,
}

const fn shortcut(action: Action, chords: &'static [&'static str], says: &'static str) -> Shortcut {
    Shortcut { action, chords, says }
}

pub const SHORTCUTS: &[Shortcut] = &[
    shortcut(Action::Confirm, &["Ctrl+Enter"], "ui-key-confirm"),
    shortcut(Action::Previous, &["Ctrl+Up"], "ui-key-previous"),
    shortcut(Action::Next, &["Ctrl+Down"], "ui-key-next"),
    shortcut(Action::GoTo, &["Ctrl+L"], "ui-go-to"),
    shortcut(Action::TakeWord, &["Tab"], "ui-key-take-word"),
    shortcut(Action::TakeRest, &["Shift+Enter"], "ui-key-take-rest"),
    shortcut(Action::Alternatives, &["Ctrl+J"], "ui-key-alternatives"),
    shortcut(Action::TakeMatch(0), &["Ctrl+1…9"], "ui-key-match"),
    shortcut(Action::CopySource, &["Ctrl+Insert", "Ctrl+I"], "ui-copy-source"),
    shortcut(Action::NextTag, &["Ctrl+T"], "ui-key-tag"),
    shortcut(Action::Fix, &["F8"], "ui-key-fix"),
    shortcut(Action::Dismiss, &["Shift+F8"], "ui-key-dismiss"),
    shortcut(Action::Undo, &["Ctrl+Z"], "ui-undo"),
    shortcut(Action::Redo, &["Ctrl+Y", "Ctrl+Shift+Z"], "ui-redo"),
    shortcut(Action::Phonetic, &["Ctrl+G"], "ui-phonetic"),
    shortcut(Action::Concordance, &["Ctrl+K"], "ui-key-concordance"),
    shortcut(Action::AddTerm, &["Ctrl+E"], "ui-add-term"),
    shortcut(Action::Comment, &["Ctrl+M"], "ui-write-comment"),
    shortcut(Action::EditSource, &["F2"], "ui-edit-source"),
    shortcut(Action::Find, &["Ctrl+F"], "ui-find"),
    shortcut(Action::Replace, &["Ctrl+H"], "ui-find-replace"),
    shortcut(Action::Larger, &["Ctrl+="], "ui-larger"),
    shortcut(Action::Smaller, &["Ctrl+-"], "ui-smaller"),
    shortcut(Action::Sheet, &["F1"], "ui-shortcuts"),
];

#[derive(Clone, Copy, Default)]
pub struct Stroke<'a> {
    /// `KeyboardEvent.code`.
    pub code: &'a str,
    pub ctrl: bool,
    pub shift: bool,
    /// Alt or AltGr. Windows reports AltGr as Ctrl and Alt together.
    pub alt: bool,
}

impl Action {
    pub fn of(stroke: Stroke) -> Option<Self> {
        if stroke.alt {
            return None;
        }
        let key = match stroke.code {
            "Equal" | "NumpadAdd" => "=",
            "Minus" | "NumpadSubtract" => "-",
            code => ["Key", "Digit", "Numpad", "Arrow"].iter().find_map(|kind| code.strip_prefix(kind)).unwrap_or(code),
        };
        // With Shift, the digits type the joiners of InScript.
        if let (true, false, Ok(number @ 1..=9)) = (stroke.ctrl, stroke.shift, key.parse::<usize>()) {
            return Some(Self::TakeMatch(number - 1));
        }
        let chord = [if stroke.ctrl { "Ctrl+" } else { "" }, if stroke.shift { "Shift+" } else { "" }, key].concat();
        SHORTCUTS.iter().find(|shortcut| shortcut.chords.contains(&chord.as_str())).map(|shortcut| shortcut.action)
    }

    pub fn chord(self) -> &'static str {
        SHORTCUTS.iter().find(|shortcut| shortcut.action == self).map_or("", |shortcut| shortcut.chords[0])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ctrl(code: &str) -> Stroke<'_> {
        Stroke { code, ctrl: true, ..Stroke::default() }
    }

    #[test]
    fn keys_are_known_by_their_place() {
        assert_eq!(Action::of(ctrl("KeyK")), Some(Action::Concordance));
        assert_eq!(Action::of(ctrl("NumpadEnter")), Some(Action::Confirm));
        assert_eq!(Action::of(ctrl("Digit9")), Some(Action::TakeMatch(8)));
        assert_eq!(Action::of(Stroke { shift: true, ..ctrl("KeyZ") }), Some(Action::Redo));
    }

    #[test]
    fn input_methods_keep_their_keys() {
        assert_eq!(Action::of(ctrl("Space")), None);
        assert_eq!(Action::of(Stroke { alt: true, ..ctrl("KeyK") }), None);
        assert_eq!(Action::of(Stroke { shift: true, ..ctrl("Digit1") }), None);
    }
}
