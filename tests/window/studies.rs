//! A comparison, then an MQM study and a blind-pair study, from set-up through the raters' files to the report.

use std::fs;
use std::path::{Path, PathBuf};

use halma_api::{ExportRound, Handle, OpenProject, SignIn};
use serde_json::json;

use crate::harness::{Desktop, TRANSLATOR, Window};
use crate::made_up;
use crate::screens::{in_hindi, inspect};

const RATERS: [&str; 2] = ["Asha", "Bhima"];

#[test]
fn studies_go_out_to_raters_and_come_back_as_a_report() {
    let (office, laptop) = (Desktop::new(), Desktop::new());
    let (project, workbench) = (office.project(&made_up::table(0..100)), office.workbench());
    workbench.handle(OpenProject { path: project.clone() }).unwrap();
    workbench.handle(SignIn::Named(TRANSLATOR.into())).unwrap();
    workbench.handle(ExportRound { folder: office.path("round"), ..ExportRound::default() }).unwrap();
    drop(workbench);
    let window = Window::resume(&office, &project);
    compare(&window);

    window.part("Studies");
    let mqm = set_up(&window, "Errors", "MQM and direct assessment");
    let pairs = set_up(&window, "Pairs", "Blind pairs");
    let rater = Window::open(&laptop, Some(&mqm[0]));
    for (name, file) in RATERS.into_iter().zip(&mqm) {
        merge(&window, &rate(&rater, file, name, |task| mark(&rater, task)));
    }
    window.see_text("[data-table=mqm]", "22.00");
    for (name, file) in RATERS.into_iter().zip(&pairs) {
        merge(&window, &rate(&rater, file, name, |task| compare_pair(&rater, task)));
    }
    window.button("Send the back-translations to a judge");
    window.see("dialog[open] input:focus");
    window.type_text("Chandu");
    window.press("Enter");
    let judging = sent(&window, "judging").remove(0);
    merge(&window, &rate(&rater, &judging, "Chandu", |task| compare_pair(&rater, task)));
    window.see_exactly("[data-table=indiscernible] td:last-child", &["1", "1"]);
    inspect(&window, "studies");

    window.part("Report");
    window.button("Save the report");
    window.choose("Save the report", &office.path("results.html"));
    window.see_text(".notice", "results-tables");
    let page = fs::read_to_string(office.path("results.html")).unwrap();
    assert!(["Agreement between raters", "Indiscernible", "22.00"].iter().all(|text| page.contains(text)));

    rater.button("Open a batch");
    rater.choose("Open a batch", &mqm[0]);
    rater.click_text(".people .primary", RATERS[0]);
    rater.button("Back");
    in_hindi(&rater);
    rater.button("पिछला");
    rater.see(".marks li");
    inspect(&rater, "hi-mqm");
    in_hindi(&window);
    window.see("[data-table=scores-hin-bhb]");
    inspect(&window, "hi-comparison");
}

fn compare(window: &Window) {
    window.tab("Evaluation");
    window.button("Compare");
    window.see_text("[data-table=scores-hin-bhb]", "memory");
    let halved = |line: &str| Vec::from_iter(line.split(' ').take(4)).join(" ") + "\n";
    let outputs: String =
        fs::read_to_string(window.desktop.path("round/test.bhb")).unwrap().lines().map(halved).collect();
    window.button("Import a system's translations");
    window.choose("Import a system's translations", &window.desktop.write("outside.txt", &outputs));
    window.button("Save");
    window.see_text(".differences dt", "outside");
    inspect(window, "comparison");
}

fn set_up(window: &Window, name: &str, method: &str) -> Vec<PathBuf> {
    window.button("New study");
    window.fill("[name=name]", name);
    window.select("[name=method]", method);
    window.fill("[name=sentences]", "2");
    window.fill("[name=raters]", &RATERS.join(", "));
    inspect(window, "study-new");
    window.button("Write the files");
    sent(window, name)
}

fn sent(window: &Window, folder: &str) -> Vec<PathBuf> {
    let folder = window.desktop.path(folder);
    window.choose("Where to put the batches", &folder);
    window.see_no("dialog");
    let mut files = Vec::from_iter(fs::read_dir(folder).unwrap().map(|file| file.unwrap().path()));
    files.sort();
    files
}

/// Returns her return.
fn rate(window: &Window, file: &Path, name: &str, answer: impl Fn(usize)) -> PathBuf {
    if !window.texts(".rating").is_empty() {
        window.button("Open a batch");
        window.choose("Open a batch", file);
    }
    window.click_text(".people .primary", name);
    window.see_text(".answered", "0 answered");
    let total: usize = window.see(".rating h1").rsplit(' ').next().unwrap().parse().unwrap();
    for task in 1..=total {
        window.see_text(".rating h1", &format!("Task {task} of"));
        answer(task);
    }
    window.see_text(".rating h2", "Every task is answered");
    let path = file.with_extension("return");
    window.button("Return my work");
    window.choose("Return my work", &path);
    crate::harness::wait("the return", || path.exists().then_some(path.clone()))
}

fn mark(window: &Window, task: usize) {
    window.see("[name=translation]:focus");
    window.run("document.activeElement.setSelectionRange(0, 2)", json!(null));
    window.type_text("m3");
    window.see_text(".marks li", "Mistranslation");
    window.type_text(&task.to_string());
    window.see_text(".answered", &format!("{task} answered"));
    inspect(window, "mqm");
    window.press("ctrl+Enter");
}

fn compare_pair(window: &Window, task: usize) {
    if window.texts("[name=back]").is_empty() {
        inspect(window, "blind-pair");
        return window.type_text("3");
    }
    window.fill("[name=back]", &format!("वाक्य {task}"));
    inspect(window, "back-translation");
    window.press("ctrl+Enter");
}

fn merge(window: &Window, file: &Path) {
    window.button("Choose files to merge");
    window.choose("Choose files to merge", file);
    window.see_text("dialog", "answers");
    window.button("Merge");
    window.see_no("dialog");
}
