//! Short news at the foot of the window. Good news goes by itself; a problem stays until she closes it.

use std::time::Duration;

use halma_api::Message;
use leptos::prelude::*;

use crate::bridge::CANCELLED;
use crate::words::say;

const READING_TIME: Duration = Duration::from_secs(6);
const MOST_AT_ONCE: usize = 3;

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Notice {
    pub text: String,
    pub is_problem: bool,
}

#[derive(Clone, Copy, Default)]
pub struct Notices(pub RwSignal<Vec<Notice>>);

impl Notices {
    pub fn tell(self, text: String) {
        let notice = Notice { text, is_problem: false };
        self.add(notice.clone());
        set_timeout(move || self.remove(&notice), READING_TIME);
    }

    pub fn problem(self, problem: Message) {
        if problem.id != CANCELLED {
            self.add(Notice { text: say(&problem), is_problem: true });
        }
    }

    pub fn remove(self, notice: &Notice) {
        self.0.update(|notices| notices.retain(|shown| shown != notice));
    }

    fn add(self, notice: Notice) {
        self.0.update(|notices| {
            notices.retain(|shown| shown.is_problem && *shown != notice);
            notices.push(notice);
            notices.drain(..notices.len().saturating_sub(MOST_AT_ONCE));
        });
    }
}
