//! Human translations. Each corpus has a part that the checks were developed on and a part kept for measuring.

use std::path::Path;

pub struct Corpus {
    pub name: &'static str,
    pub languages: [&'static str; 2],
    pub pairs: Vec<(String, String)>,
}

pub fn read(name: &str) -> String {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/data").join(name);
    std::fs::read_to_string(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

pub fn lines(name: &str) -> Vec<String> {
    read(name).lines().map(str::to_owned).collect()
}

/// Two columns of a TSV file that has a heading.
pub fn columns(name: &str, first: usize, second: usize) -> Vec<(String, String)> {
    let pair = |line: &str| {
        let cells: Vec<_> = line.split('\t').collect();
        (cells[first].to_owned(), cells[second].to_owned())
    };
    read(name).lines().skip(1).map(pair).collect()
}

pub fn corpora(held_out: bool) -> [Corpus; 3] {
    let news = lines("ntrex/newstest2019-src.eng.txt").into_iter().zip(lines("ntrex/newstest2019-ref.hin.txt"));
    let news = news.enumerate().filter(|(line, _)| (*line >= 1000) == held_out).map(|(_, pair)| pair);

    let memory = read("tico19/all.en-hi.tmx");
    let unescape = |text: &str| {
        text.replace("&lt;", "<")
            .replace("&gt;", ">")
            .replace("&quot;", "\"")
            .replace("&apos;", "'")
            .replace("&amp;", "&")
    };
    let segments: Vec<_> =
        memory.split("<seg>").skip(1).map(|rest| unescape(rest.split("</seg>").next().unwrap())).collect();
    let health =
        segments.chunks(2).skip(usize::from(held_out)).step_by(2).map(|unit| (unit[0].clone(), unit[1].clone()));

    let parts: &[&str] = if held_out { &["test"] } else { &["dev", "train"] };
    let scripture = parts.iter().flat_map(|part| columns(&format!("bhilali/{part}.tsv"), 1, 3));
    [
        Corpus { name: "ntrex", languages: ["eng", "hin"], pairs: news.collect() },
        Corpus { name: "tico19", languages: ["eng", "hin"], pairs: health.collect() },
        Corpus { name: "bhilali", languages: ["hin", "bhi"], pairs: scripture.collect() },
    ]
}
