//! The checks on the open row, run at every key.

use halma_api::{Dismiss, FixSource};
use halma_text::Span;
use halma_text::checks::{Finding, Fix, Pair, Severity, Side};
use leptos::prelude::*;

use super::{Editor, editor};
use crate::bridge::{ask, in_turn};
use crate::logic::keys::Action;
use crate::logic::marks::Mark;
use crate::state::{app, attempt};
use crate::widgets::{Glyph, Icon, IconButton};
use crate::words::{check_name, say};

/// More would push the next rows off the screen. The rest come up as these are dealt with.
const MOST_SHOWN: usize = 4;

impl Editor {
    /// A half-typed word or sentence is not yet wrong, so a new finding about one waits until she pauses.
    pub(super) fn check(self, before: &[(Finding, bool)]) -> Vec<(Finding, bool)> {
        let (row, target, details) = (self.row.read(), self.text.read(), self.details.read());
        let Some(row) = row.as_ref() else { return Vec::new() };
        let (other_targets, dismissed) =
            details.as_ref().map(|details| (&details.other_targets[..], &details.dismissed[..])).unwrap_or_default();
        let findings = app().checker.read().check(Pair { source: &row.source, target: &target, other_targets });
        let with_dismissal = |finding: Finding| {
            let is_dismissed = dismissed.contains(&finding.key(&row.source, &target));
            (finding, is_dismissed)
        };
        let (caret, is_typing) = (self.caret(), self.is_typing.get());
        let by_sound = app().preferences.read_untracked().phonetic_typing;
        let is_due = |finding: &Finding| match finding.target_span.map(|span| span.touches(caret)) {
            Some(false) => true,
            Some(true) if by_sound && finding.check == "script-latin" => false,
            _ => !is_typing || before.iter().any(|(shown, _)| shown.check == finding.check),
        };
        findings.into_iter().filter(is_due).map(with_dismissal).collect()
    }

    pub(super) fn underlines(self, span: fn(&Finding) -> Option<Span>) -> Vec<Mark> {
        let mark = |finding: &Finding| Some(Mark { range: span(finding)?.range(), class: look_of(finding.severity).0 });
        self.findings
            .read()
            .iter()
            .filter(|(_, dismissed)| !dismissed)
            .filter_map(|(finding, _)| mark(finding))
            .collect()
    }

    /// The finding under the caret, or else the gravest.
    fn nearest(self, wanted: fn(&Finding) -> bool) -> Option<Finding> {
        let caret = self.caret();
        let is_elsewhere = |finding: &Finding| !finding.target_span.is_some_and(|span| span.touches(caret));
        let standing = self.findings.get_untracked().into_iter().filter(|(_, dismissed)| !dismissed);
        standing.map(|(finding, _)| finding).filter(wanted).min_by_key(is_elsewhere)
    }

    /// She may be leaving faster than a warning can come up.
    pub(super) fn mention_warning(self, row: String) {
        if let Some(finding) = self.nearest(|finding| finding.severity > Severity::Hint) {
            app().notices.tell(t!("ui-confirmed-with-warning", row = row, warning = finding.message));
        }
    }

    pub(super) fn fix_nearest(self) {
        self.nearest(|finding| finding.fix.is_some()).and_then(|finding| finding.fix).inspect(|fix| self.fix(fix));
    }

    pub(super) fn dismiss_nearest(self) {
        self.nearest(|_| true).inspect(|finding| self.dismiss(finding, true));
    }

    fn fix(self, fix: &Fix) {
        let Some(row) = self.row.get_untracked() else { return };
        match fix.side {
            Side::Target => self.set_text(fix.apply(&self.text.get_untracked())),
            Side::Source => {
                let request = FixSource { uid: row.uid, text: fix.apply(&row.source) };
                attempt(async move { self.change(request).await.map(|row| self.show_changed(row)) });
            }
        }
    }

    fn dismiss(self, finding: &Finding, dismissed: bool) {
        let Some(row) = self.row.get_untracked() else { return };
        let request = Dismiss { uid: row.uid, key: finding.key(&row.source, &self.text.read_untracked()), dismissed };
        attempt(in_turn(async move { ask(request).await.and(self.load_details().await) }));
        self.focus();
    }
}

#[component]
pub fn Findings() -> impl IntoView {
    let editor = editor();
    let those = move |dismissed: bool| {
        let findings = editor.findings.get().into_iter();
        findings.filter(|(_, is)| *is == dismissed).map(|(finding, _)| finding).collect::<Vec<_>>()
    };
    let (standing, dismissed) = (Memo::new(move |_| those(false)), Memo::new(move |_| those(true)));
    let hidden = Memo::new(move |_| standing.read().len().saturating_sub(MOST_SHOWN));
    let bring_back = move |_| dismissed.get_untracked().iter().for_each(|finding| editor.dismiss(finding, false));
    // Spans shift at every key, so a line is kept by its place and reads its finding when it needs it.
    let line = move |place: usize| finding_line(Memo::new(move |_| standing.read().get(place).cloned()));
    view! {
        <ul id="findings" aria-live="polite" aria-label=t!("ui-findings")>
            <For each=move || 0..standing.read().len().min(MOST_SHOWN) key=|place| *place children=line />
        </ul>
        <p class="line note" hidden=move || hidden.get() == 0 && dismissed.read().is_empty()>
            {move || (hidden.get() > 0).then(|| t!("ui-more-findings", count = hidden.get()))}
            <button class="plain small" hidden=move || dismissed.read().is_empty() on:click=bring_back>
                {move || t!("ui-show-dismissed", count = dismissed.read().len())}
            </button>
        </p>
    }
}

fn finding_line(finding: Memo<Option<Finding>>) -> impl IntoView {
    let words = Memo::new(move |_| {
        finding.get().map(|finding| {
            let fix = finding.fix.map(|fix| fix.replacement);
            (finding.severity, finding.check, say(&finding.message), fix)
        })
    });
    let fix = move |_| finding.get_untracked().and_then(|finding| finding.fix).iter().for_each(|fix| editor().fix(fix));
    let dismiss = move |_| finding.get_untracked().iter().for_each(|finding| editor().dismiss(finding, true));
    move || {
        let (severity, check, explanation, replacement) = words.get()?;
        let fix_button = replacement.map(|replacement| {
            let is_short = (1..=24).contains(&replacement.trim().chars().count());
            let label = if is_short { t!("ui-fix-with", text = replacement.trim()) } else { t!("ui-fix") };
            view! { <button class="small" on:click=fix>{label}<kbd>{Action::Fix.chord()}</kbd></button> }
        });
        Some(view! {
            <li class=format!("finding line {}", look_of(severity).0) title=check_name(&check) data-check=check.clone()>
                <Icon glyph=look_of(severity).1 />
                <span class="grow">{explanation}</span>
                {fix_button}
                <IconButton glyph=Glyph::CLOSE label=t!("ui-dismiss") action=Action::Dismiss on:click=dismiss />
            </li>
        })
    }
}

/// A class and an icon.
pub fn look_of(severity: Severity) -> (&'static str, Glyph) {
    match severity {
        Severity::Hint => ("is-hint", Glyph::INFO),
        Severity::Warning => ("is-warning", Glyph::ALERT),
        Severity::Error => ("is-error", Glyph::ALERT),
    }
}
