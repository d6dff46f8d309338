//! How often the checks fault a human translation, and how many planted faults they catch. docs/checks.md has the method.

use std::fmt::Write;
use std::path::Path;

use halma_text::Profile;
use halma_text::checks::{Checker, Finding, Pair, Setup, Severity};

use crate::corpora::{Corpus, corpora, read};
use crate::faults::{FAULTS, Planter};

#[test]
#[ignore = "reads ../shared"]
fn trust_on_the_development_parts() {
    measure(false);
}

#[test]
#[ignore = "reads ../shared"]
fn trust_on_the_held_out_parts() {
    measure(true);
}

fn measure(held_out: bool) {
    let is_gujarati = |word: &&str| word.chars().all(|letter| ('\u{A80}'..='\u{AE3}').contains(&letter));
    let gujarati =
        read("ntrex/newstest2019-ref.guj.txt").split_whitespace().filter(is_gujarati).map(str::to_owned).collect();
    let mut planter = Planter { seed: 1, gujarati };
    let part = if held_out { "held-out" } else { "development" };
    let shares = corpora(held_out).map(|corpus| measure_corpus(&corpus, part, &mut planter));
    for (flagged, caught) in shares {
        assert!(flagged <= 0.04 && caught >= if held_out { 0.95 } else { 0.94 }, "{flagged} flagged, {caught} caught");
    }
}

/// The shares of rows flagged and of faults caught. Flagged rows and missed faults are written out for reading.
fn measure_corpus(corpus: &Corpus, part: &str, planter: &mut Planter) -> (f64, f64) {
    let [source, target] = corpus.languages.map(Profile::of);
    let checker = Checker::new(Setup { source, target, ..Setup::default() });
    let warnings = |source: &str, target: &str| -> Vec<Finding> {
        let findings = checker.check(Pair { source, target, other_targets: &[] });
        findings.into_iter().filter(|finding| finding.severity >= Severity::Warning).collect()
    };
    let (mut flagged, mut tallies, mut log) = (0, [(0, 0); FAULTS.len()], String::new());
    for (source, target) in &corpus.pairs {
        let before = warnings(source, target);
        flagged += usize::from(!before.is_empty());
        if !before.is_empty() {
            let said: Vec<_> = before.iter().map(|finding| format!("{}: {}", finding.check, finding.message)).collect();
            writeln!(log, "flagged\t{}\t{source}\t{target}", said.join(" | ")).unwrap();
        }
        for ((name, fault), (caught, planted)) in FAULTS.iter().zip(&mut tallies) {
            let Some(faulty) = fault(target, planter) else { continue };
            let after = warnings(source, &faulty);
            let count =
                |findings: &[Finding], check: &str| findings.iter().filter(|finding| finding.check == check).count();
            *planted += 1;
            if after.iter().any(|finding| count(&after, &finding.check) > count(&before, &finding.check)) {
                *caught += 1;
            } else {
                writeln!(log, "missed\t{name}\t{source}\t{target}\t{faulty}").unwrap();
            }
        }
    }
    std::fs::write(Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("trust-{}-{part}.tsv", corpus.name)), log)
        .unwrap();

    let total = tallies.iter().fold((0, 0), |sum, tally| (sum.0 + tally.0, sum.1 + tally.1));
    let share = |(some, all): (usize, usize)| some as f64 / all as f64;
    let names = FAULTS.iter().map(|fault| fault.0).chain(["all faults", "rows flagged"]);
    let mut report = format!("{}, {part}\n", corpus.name);
    for (name, tally) in
        names.zip(tallies.into_iter().chain([total, (flagged, corpus.pairs.len())])).filter(|(_, tally)| tally.1 > 0)
    {
        writeln!(report, "  {name:20} {:5} of {:5} {:5.1}%", tally.0, tally.1, 100.0 * share(tally)).unwrap();
    }
    print!("{report}");
    (share((flagged, corpus.pairs.len())), share(total))
}
