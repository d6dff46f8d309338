//! Counts the time and keys that go into a row.

/// A longer silence, in milliseconds, is a break. It counts for this much, which allows for reading and thinking.
const LONGEST_PAUSE: f64 = 30_000.0;

#[derive(Default)]
pub struct Meter {
    last_active: f64,
    milliseconds: f64,
    keystrokes: u32,
}

impl Meter {
    pub fn start(now: f64) -> Self {
        Self { last_active: now, ..Self::default() }
    }

    pub fn active(&mut self, now: f64) {
        self.milliseconds += (now - self.last_active).clamp(0.0, LONGEST_PAUSE);
        self.last_active = now;
    }

    pub fn keystroke(&mut self, now: f64) {
        self.active(now);
        self.keystrokes += 1;
    }

    /// Milliseconds and keystrokes so far.
    pub fn reading(&self) -> (u32, u32) {
        (self.milliseconds as u32, self.keystrokes)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tea_break_is_not_work() {
        let mut meter = Meter::start(1000.0);
        meter.keystroke(3000.0);
        meter.keystroke(903_000.0);
        meter.active(903_500.0);
        assert_eq!(meter.reading(), (32_500, 2));
    }
}
