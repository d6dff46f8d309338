//! One sitting: open the project again and again, visit every screen, then type, confirm and look up.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::PathBuf;
use std::process::Command;
use std::time::{Duration, Instant};
use std::{env, thread};

use halma_api::{AddModel, AdoptModel, GetMatches, Handle, OpenProject, Request, Search, SignIn};
use serde_json::{Value, json};

use crate::corpus;
use crate::harness::{Desktop, TRANSLATOR, Window, wait};

const OPENINGS: usize = 20;
const ROWS_TYPED: usize = 60;
const KEYS_A_ROW: usize = 8;
const LOOK_UPS: usize = 200;
const LONG_DAY: usize = 2000;
/// A quick typist's.
const KEY_GAP: Duration = Duration::from_millis(80);

pub fn run() {
    let mut arguments = env::args().skip(1).filter(|argument| argument != "--bench");
    let checkpoint = arguments.next().unwrap_or("models/tiny".into());
    let pairs = corpus::pairs(arguments.next().map_or(110_000, |rows| rows.parse().expect("a number of rows")));
    let confirmed = pairs.len() * 10 / 11;
    let desktop = Desktop::new();
    prepare(&desktop, &pairs, confirmed, checkpoint);

    let launch = Instant::now();
    let window = Window::open(&desktop, None);
    window.see(".recent button");
    println!("{} rows, {confirmed} confirmed. First screen after {:.2?}.", pairs.len(), launch.elapsed());
    window.run(include_str!("stopwatch.js"), json!(null));
    report("open to an editable row", open_repeatedly(&window));

    println!("Memory: {}", megabytes(&window));
    window.run("document.querySelector('.switch[aria-checked=false]')?.click()", json!(null));
    visit_screens(&window);
    println!("Memory: {}", megabytes(&window));

    window.tab("Models");
    window.button("Draft all rows now");
    window.see(".job");
    window.tab("Translate");
    window.see(".open-row[aria-busy=false] #target:focus");
    look_up(&window, &pairs[confirmed..]);
    translate(&window, &pairs[confirmed..]);
    assert!(!window.texts(".job").is_empty(), "drafting ended before the measuring did: use a larger model");
    println!("Memory: {}", megabytes(&window));

    window.click(".job button");
    window.see_no(".job");
    for (rows, part) in pairs[confirmed + ROWS_TYPED..].chunks(LONG_DAY / 8).zip(1..=8) {
        window.run("return bench.confirmAll(input)", rows.iter().map(|(_, target)| json!(target)).collect());
        println!("After {} more confirms: {}", part * LONG_DAY / 8, megabytes(&window));
    }
}

fn visit_screens(window: &Window) {
    let show = |tab: &str, name: &str| {
        let [painted, whole]: [f64; 2] =
            serde_json::from_value(window.run("return bench.show(input)", json!(tab))).unwrap();
        println!("{name:<36} first frame {painted:>5.0} ms   complete {whole:>6.0} ms");
    };
    for screen in window.texts("nav [role=tab]").iter().rev() {
        show(screen, screen);
        let parts = window.texts("main.page [role=tab][aria-selected=false]");
        parts.iter().for_each(|part| show(part, &format!("{screen}, {part}")));
    }
}

/// The resident size of the program and of each of its web view's processes, with shared pages counted in each.
fn megabytes(window: &Window) -> String {
    let id = window.process().unwrap();
    let sizes = Command::new("ps").args(["-o", "rss=", "--pid", &id, "--ppid", &id]).output().unwrap().stdout;
    let sizes = String::from_utf8(sizes).unwrap();
    let sizes = Vec::from_iter(sizes.split_whitespace().map(|size| size.parse::<u64>().unwrap() >> 10));
    format!("{} MB {sizes:?}", sizes.iter().sum::<u64>())
}

fn prepare(desktop: &Desktop, pairs: &[(String, String)], confirmed: usize, checkpoint: String) -> PathBuf {
    let mut table = "hin\tbhb\n".to_owned();
    for (index, (source, target)) in pairs.iter().enumerate() {
        writeln!(table, "{source}\t{}", if index < confirmed { target } else { "" }).unwrap();
    }
    let (path, workbench) = (desktop.project(&table), desktop.workbench());
    workbench.handle(OpenProject { path: path.clone() }).unwrap();
    workbench.handle(SignIn::Named(TRANSLATOR.into())).unwrap();
    let name = "drafter".to_owned();
    let model = AddModel { from: checkpoint, name: name.clone(), adapter: None, chosen_tags: BTreeMap::new() };
    if !workbench.handle(model).unwrap().tags.contains(&"bhb_Deva".into()) {
        // Any tag takes as long to draft with.
        let (language, tag) = ("bhb".into(), Some("mar_Deva".into()));
        workbench.handle(halma_api::SetModelTag { name: name.clone(), language, tag }).unwrap();
    }
    workbench.handle(AdoptModel { name }).unwrap();
    workbench.close();
    path
}

fn open_repeatedly(window: &Window) -> Value {
    let open = |opening| {
        if opening > 0 {
            window.click(".project");
            window.see(".recent button");
        }
        window.run("return bench.open()", json!(null))
    };
    (0..OPENINGS).map(open).collect()
}

fn look_up(window: &Window, unseen: &[(String, String)]) {
    let sources = || unseen.iter().take(LOOK_UPS).map(|(source, _)| source.clone());
    let time = |requests: Vec<Request>| window.run("return bench.roundTrips(input)", json!(requests));
    let matches = |text| GetMatches { text, row: None, min_score: 50, limit: 9 }.into();
    println!("The memory was ready {} ms after that.", time(vec![matches(String::new())])[0]);
    report("fuzzy matches", time(sources().map(matches).collect()));
    let concordance = |(index, source): (usize, String)| {
        let text = source.split(' ').take(1 + index % 2).collect::<Vec<_>>().join(" ");
        Search { text, prefix: true, translated_only: true, limit: 20 }.into()
    };
    report("concordance", time(sources().enumerate().map(concordance).collect()));
}

fn translate(window: &Window, unseen: &[(String, String)]) {
    let times = |what: &str| window.run("return bench[input]", json!(what));
    for (row, (_, target)) in unseen.iter().take(ROWS_TYPED).enumerate() {
        for key in " ".chars().chain(target.chars()).take(KEYS_A_ROW) {
            window.type_text(&key.to_string());
            thread::sleep(KEY_GAP);
        }
        window.press("ctrl+Enter");
        wait("the next row", || (times("confirms").as_array()?.len() > row).then_some(()));
    }
    report("a keystroke's work", times("keys"));
    report("key to painted frame", times("frames"));
    report("confirm to next row ready", times("confirms"));
}

fn report(what: &str, times: Value) {
    let mut times: Vec<f64> = serde_json::from_value(times).unwrap();
    times.sort_by(f64::total_cmp);
    let [median, p95, worst] = [50, 95, 100].map(|percent| times[(times.len() * percent).div_ceil(100) - 1]);
    println!("{what:<26} median {median:>5.0} ms   p95 {p95:>5.0} ms   worst {worst:>5.0} ms   of {}", times.len());
}
