//! Power cuts, full disks and damage.

use std::process::Stdio;
use std::time::{Duration, Instant};

use crate::laptop::{Laptop, column};

const KILLS: u32 = 500;
const ROWS_A_FILE: usize = 40;
/// Each project takes this many kills, so that listing it stays quick.
const KILLS_A_PROJECT: u32 = 25;

fn text(number: u32) -> String {
    (0..ROWS_A_FILE).map(|row| format!("गाँव {number} के घर {row} में पानी है।\n")).collect()
}

/// Runs a command and kills it after `delay`. True if it had reported success by then.
fn cut_off(laptop: &Laptop, arguments: &[&str], delay: Duration) -> bool {
    let mut child = laptop.command(arguments).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    let journal = laptop.path("p.halma-journal");
    // The delay runs from the first write, where a kill can do harm.
    while !journal.exists() && child.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_micros(100));
    }
    std::thread::sleep(delay);
    _ = child.kill();
    child.wait().unwrap().success()
}

#[test]
fn kills_during_saves_imports_and_merges_leave_a_sound_file_with_every_acknowledged_edit() {
    let start = Laptop::with_rows(&[]);
    start.import("first.txt", &text(0));
    // Another copy of the project, which has imported a further text.
    let other_copy = |number: u32| {
        start.write("other.halma", start.bytes("p.halma"));
        start.write("more.txt", text(number));
        let began = Instant::now();
        start.run(&["import", "other.halma", "more.txt"]);
        (start.bytes("other.halma"), began.elapsed())
    };
    let copies: Vec<_> = (1..=KILLS_A_PROJECT / 3 + 1).map(other_copy).collect();
    let usual = copies.iter().map(|(_, took)| *took).min().unwrap();

    let (mut random, mut interrupted) = (0x9e37_79b9_u32, 0);
    for _ in 0..KILLS / KILLS_A_PROJECT {
        let laptop = Laptop::of("Asha");
        laptop.write("p.halma", start.bytes("p.halma"));
        let (mut edits, mut files) = (Vec::new(), 1);
        for kill in 0..KILLS_A_PROJECT {
            random = random.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            let delay = usual.mul_f64((f64::from(random) / f64::from(u32::MAX)).powi(3));
            let (row, target) = ((kill + 1).to_string(), format!("पाठ {kill}"));
            laptop.write("more.txt", text(100 + kill));
            laptop.write("other.halma", &copies[kill as usize / 3].0);
            let arguments = [
                &["edit", "p.halma", &row, &target, "--confirm"][..],
                &["import", "p.halma", "more.txt"],
                &["merge", "p.halma", "other.halma"],
            ];
            match (cut_off(&laptop, arguments[kill as usize % 3], delay), kill % 3) {
                (true, 0) => edits.push((kill as usize, target)),
                (true, _) => files += 1,
                (false, _) => interrupted += u32::from(laptop.path("p.halma-journal").exists()),
            }
            // Opening the project plays the journal back, so that the next kill is timed from a write of its own.
            if laptop.path("p.halma-journal").exists() {
                laptop.run(&["status", "p.halma"]);
            }
        }
        laptop.run(&["verify", "p.halma"]);
        let targets = column(&laptop.rows(), "target");
        assert!(
            targets.len().is_multiple_of(ROWS_A_FILE) && targets.len() >= files * ROWS_A_FILE,
            "a file came in part, or was lost"
        );
        edits.iter().for_each(|(row, target)| assert_eq!(&targets[*row], target));
    }
    assert!(interrupted > 0, "no kill fell within a write");
}

/// A limit on file size fails writes part of the way, as a full disk does.
#[cfg(unix)]
#[test]
fn a_full_disk_is_reported_and_loses_nothing() {
    let laptop = Laptop::with_rows(&["पानी लाओ"]);
    laptop.confirm("1", "पाणी लाव");
    laptop.write("large.txt", (0..50).map(text).collect::<String>());
    let before = laptop.bytes("p.halma");
    let limited = format!("trap '' XFSZ; ulimit -f {}; exec \"$0\" import p.halma large.txt", before.len() / 512 + 40);
    let mut command = std::process::Command::new("sh");
    let output =
        command.args(["-c", &limited, env!("CARGO_BIN_EXE_halma")]).current_dir(laptop.path("")).output().unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    assert!(!output.status.success() && message.contains("p.halma") && message.contains("full"), "{message}");
    laptop.run(&["verify", "p.halma"]);
    assert_eq!(column(&laptop.rows(), "target"), ["पाणी लाव"]);
}

#[test]
fn a_damaged_or_lost_project_is_restored_from_its_backup() {
    let laptop = Laptop::with_rows(&["पानी लाओ", "दूध लाओ"]);
    laptop.confirm("1", "पुराना पाठ");
    laptop.run(&["backup", "make", "p.halma"]);
    laptop.run(&["backup", "make", "p.halma"]);
    assert_eq!(laptop.json(&["backup", "list", "p.halma"]).len(), 1, "nothing had changed");
    laptop.confirm("2", "नया पाठ");

    let mut bytes = laptop.bytes("p.halma");
    let older = "पुराना पाठ".as_bytes();
    let at = bytes.windows(older.len()).position(|window| window == older).unwrap();
    bytes[at + 2] ^= 1;
    laptop.write("p.halma", bytes);
    assert!(laptop.fails(&["verify", "p.halma"]).contains("damaged"));
    assert!(laptop.fails(&["backup", "make", "p.halma"]).contains("damaged"));
    laptop.run(&["backup", "restore", "p.halma"]);
    assert_eq!(column(&laptop.rows(), "target"), ["पुराना पाठ", "नया पाठ"]);

    std::fs::remove_file(laptop.path("p.halma")).unwrap();
    laptop.run(&["backup", "restore", "p.halma"]);
    assert_eq!(column(&laptop.rows(), "target"), ["पुराना पाठ", ""]);
}
