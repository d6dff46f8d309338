//! The translation within a language model's answer: without thoughts, greetings, labels, quotes or notes.

use halma_text::cleaning::share_in_script;
use halma_text::{Profile, folded};

const QUOTES: [(char, char); 6] = [('"', '"'), ('“', '”'), ('\'', '\''), ('«', '»'), ('`', '`'), ('*', '*')];

struct Reading<'a> {
    source: &'a str,
    target: &'a Profile,
    /// Words that talk of the task, less those that the source has too.
    task_words: Vec<String>,
}

impl Reading<'_> {
    fn is_in_script(&self, text: &str) -> bool {
        share_in_script(text, &self.target.script).map_or(text.contains(char::is_alphanumeric), |share| share >= 0.5)
    }

    fn is_about_task(&self, text: &str) -> bool {
        self.task_words.iter().any(|word| text.to_lowercase().contains(word))
    }

    fn bare<'a>(&self, line: &'a str) -> &'a str {
        let has_label = |(label, _): &(&str, &str)| {
            line.matches(':').count() > self.source.matches(':').count() && self.is_about_task(label)
        };
        let mut line =
            line.split_once(':').filter(has_label).map_or(line, |(_, rest)| rest.trim_start_matches('*')).trim();
        let note = line.strip_suffix(')').and_then(|rest| rest.rsplit_once('(')).filter(|_| !self.source.contains('('));
        line = note
            .filter(|(_, note)| !self.is_in_script(note) || self.is_about_task(note))
            .map_or(line, |(text, _)| text.trim());
        let is_own =
            |open: char| self.source.starts_with(|first| first == open || "\"“'‘«".contains(first) && open != '*');
        let unquoted = |line: &'a str| {
            QUOTES
                .iter()
                .filter(|its| !is_own(its.0))
                .find_map(|&(open, close)| line.strip_prefix(open)?.strip_suffix(close))
        };
        while let Some(inner) = unquoted(line) {
            line = inner.trim();
        }
        line
    }
}

/// Empty if no line is in the target's script. Also whether a line that might have been part of it was left out.
pub fn without_chatter(answer: &str, source: &str, languages: &[Profile; 2]) -> (String, bool) {
    let answer = answer.rsplit("</think>").next().filter(|rest| !rest.contains("<think>")).unwrap_or_default();
    let names = languages.iter().flat_map(|language| ["en", "hi"].map(|locale| language.name(locale).to_lowercase()));
    let mut task_words = Vec::from_iter(names.chain(["translat".into(), "अनुवाद".into()]));
    task_words.retain(|word| !source.to_lowercase().contains(word));
    let reading = Reading { source: source.trim(), target: &languages[1], task_words };
    let is_introduction = |line: &str| line.starts_with("```") || line.ends_with(':') && !reading.source.ends_with(':');
    let mut lines = Vec::new();
    for (paragraph, text) in answer.split("\n\n").enumerate() {
        let bare = text.lines().map(str::trim).filter(|line| !is_introduction(line)).map(|line| reading.bare(line));
        lines.extend(bare.filter(|line| reading.is_in_script(line)).map(|line| (paragraph, line)));
    }
    // Close languages share a script, so a greeting or the source said again looks like a translation.
    let is_aside = |line: &str| reading.is_about_task(line) || folded(line) == folded(reading.source);
    if !lines.iter().all(|(_, line)| is_aside(line)) {
        lines.retain(|(_, line)| !is_aside(line));
    }
    let is_wanted = |&&(paragraph, _): &&(usize, &str)| paragraph == lines[0].0 || reading.source.contains("\n\n");
    let kept = Vec::from_iter(lines.iter().filter(is_wanted).map(|(_, line)| *line));
    let text = kept.join(if reading.source.contains('\n') { "\n" } else { " " });
    (if source.contains('<') { text.replace('‹', "<") } else { text }, kept.len() < lines.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn chatter_goes_and_the_translation_stays() {
        let clean = |answer, source| without_chatter(answer, source, &["hin", "bhb"].map(Profile::of));
        for answer in [
            "जल लाओ। अभी।",
            "जल लाओ।\nअभी।",
            "<think>\nघर?\n</think>\n\nजल लाओ। अभी।",
            "Sure! Here it is:\n\n```\nजल लाओ। अभी।\n```\nLet me know if that helps.",
            "**Bhili translation:** \"जल लाओ। अभी।\"",
            "ज़रूर! यह रहा आपका भीली अनुवाद।\n\n**जल लाओ। अभी।** (jal lao)",
            "हिंदी: पानी लाओ।\nभीली: जल लाओ। अभी।",
        ] {
            assert_eq!(clean(answer, "पानी लाओ।"), ("जल लाओ। अभी।".into(), false), "{answer}");
        }
        assert_eq!(clean("जल लाओ।\n\nयह एक आदेश है।", "पानी लाओ।"), ("जल लाओ।".into(), true));
        assert_eq!(clean("\"अनुवाद: जल (jal)\"", "\"अनुवाद: पानी (jal)\"").0, "\"अनुवाद: जल (jal)\"");
        assert_eq!(clean("I cannot translate that.", "पानी लाओ।").0, "");
    }
}
