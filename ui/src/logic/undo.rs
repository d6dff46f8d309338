//! Undo inside the open row. The browser's own forgets everything when a match or a fix sets the text.

/// Typing with no pause this long, in milliseconds, is undone as one step.
const PAUSE: f64 = 800.0;

#[derive(Default)]
pub struct TextHistory {
    past: Vec<String>,
    future: Vec<String>,
    typed_at: Option<f64>,
}

impl TextHistory {
    /// Notes that `before` was changed: by a key at that time, or else by a command.
    pub fn record(&mut self, before: String, typed_at: Option<f64>) {
        let continues = self.typed_at.zip(typed_at).is_some_and(|(last, now)| now - last < PAUSE);
        if !continues {
            self.past.push(before);
        }
        self.future.clear();
        self.typed_at = typed_at;
    }

    pub fn undo(&mut self, current: String) -> Option<String> {
        let earlier = self.past.pop()?;
        self.future.push(current);
        self.typed_at = None;
        Some(earlier)
    }

    pub fn redo(&mut self, current: String) -> Option<String> {
        let later = self.future.pop()?;
        self.past.push(current);
        Some(later)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_burst_of_typing_is_one_step_and_a_command_another() {
        let mut history = TextHistory::default();
        history.record(String::new(), Some(0.0));
        history.record("प".into(), Some(100.0));
        history.record("पा".into(), None);
        assert_eq!(history.undo("पानी".into()).as_deref(), Some("पा"));
        assert_eq!(history.undo("पा".into()).as_deref(), Some(""));
        assert_eq!(history.undo(String::new()), None);
        assert_eq!(history.redo(String::new()).as_deref(), Some("पा"));
        history.record("पा".into(), Some(200.0));
        assert_eq!(history.redo("पाल".into()), None);
    }
}
