//! A log for finding a fault in the field. It has the names of requests and of problems, and never their arguments,
//! so it holds no text, name, path or key.

use std::fs::{self, OpenOptions};
use std::io::Write;
use std::path::Path;

use halma_api::Message;
use halma_text::Argument;

/// A full log becomes `halma.log.old`, so there are never more than two.
const MAX_BYTES: u64 = 1 << 20;

/// A log that cannot be written must not stop the work.
pub fn write(home: &Path, line: &str) {
    let (path, _) = (home.join("halma.log"), fs::create_dir_all(home));
    if fs::metadata(&path).is_ok_and(|file| file.len() > MAX_BYTES) {
        _ = fs::rename(&path, path.with_extension("log.old"));
    }
    let (time, version) = (jiff::Timestamp::now().strftime("%FT%TZ"), env!("CARGO_PKG_VERSION"));
    let line = format!("{time} {version} {} {line}\n", std::env::consts::OS);
    _ = OpenOptions::new().create(true).append(true).open(path).and_then(|mut file| file.write_all(line.as_bytes()));
}

/// Its id, and those of its causes.
pub fn ids(problem: &Message) -> String {
    let causes = problem.arguments.iter().filter_map(|(_, argument)| match argument {
        Argument::Message(cause) => Some(format!(" < {}", ids(cause))),
        _ => None,
    });
    problem.id.clone() + &causes.collect::<String>()
}

/// A panic's own words may quote a text, so only its place in the code is kept.
pub fn note_panics(home: &Path) {
    let (home, usual) = (home.to_owned(), std::panic::take_hook());
    std::panic::set_hook(Box::new(move |panic| {
        write(&home, &format!("panic at {}", panic.location().map(ToString::to_string).unwrap_or_default()));
        usual(panic);
    }));
}
