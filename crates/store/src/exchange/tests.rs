use std::fs;

use halma_text::corpus::{Flag, Kind, Status};

use super::*;
use crate::testing::{ASHA, BHIMA, COORDINATOR, Sandbox};
use crate::{Error, Hit, Stage, Store};

const SOURCES: [&str; 4] = ["पानी लाओ और बैठो", "दूध लाओ", "घर चलो", "खेत चलो"];

/// The coordinator's project, and Asha's with these rows of it.
fn team(numbers: &[u32]) -> (Sandbox, Sandbox) {
    let mut home = Sandbox::with_sources(&SOURCES);
    let asha = Sandbox::from_batch(&home.send(ASHA, &home.uids(numbers), &[]));
    (home, asha)
}

fn labels(project: &Sandbox) -> Vec<String> {
    project.all_rows().iter().map(|row| row.label()).collect()
}

fn targets(project: &Sandbox) -> Vec<String> {
    project.all_rows().into_iter().map(|row| row.target.unwrap_or_default()).collect()
}

fn review(home: &mut Sandbox, number: u32, text: &str, status: Status) {
    let uid = home.at(number).uid;
    home.by(COORDINATOR, |change| change.write(uid, "bhb", text, Kind::Review, status));
}

fn cause(error: Error) -> String {
    let (Error::File(message) | Error::Refused(message)) = error;
    message.id
}

#[test]
fn both_peoples_edits_survive_in_either_order_and_a_repeat_changes_nothing() {
    for reversed in [false, true] {
        let (mut home, mut asha) = team(&[1, 2]);
        let mut bhima = Sandbox::from_batch(&home.send(BHIMA, &home.uids(&[2, 3]), &[]));
        [(1, "अ"), (2, "आ")].into_iter().for_each(|(row, text)| asha.save(ASHA, row, text, Stage::Confirmed));
        [(2, "इ"), (3, "ई")].into_iter().for_each(|(row, text)| bhima.save(BHIMA, row, text, Stage::Confirmed));
        let mut returns = [asha.give_back(), bhima.give_back()];
        if reversed {
            returns.reverse();
        }
        assert_eq!(
            returns.each_ref().map(|file| home.merge(file)).map(|new| (new.edited, new.conflicts)),
            [(2, 0), (2, 1)]
        );
        assert_eq!(
            (targets(&home), home.at(2).status),
            (["अ", "", "ई", ""].map(String::from).to_vec(), Status::Conflict)
        );
        assert_eq!(home.pairs().unwrap(), home.uids(&[1, 3]));
        assert_eq!((home.merge(&returns[0]), home.arrivals().unwrap().len()), (Merged::default(), 2));
    }
}

#[test]
fn a_return_holds_all_that_no_batch_has_acknowledged() {
    let (mut home, mut asha) = team(&[1, 2]);
    asha.save(ASHA, 1, "अ", Stage::Confirmed);
    let _lost = asha.give_back();
    asha.save(ASHA, 2, "आ", Stage::Typing);
    assert_eq!(home.merge(&asha.give_back()).edited, 2);

    let second = home.send(ASHA, &home.uids(&[3]), &[]);
    assert_eq!(labels(&Sandbox::from_batch(&second)), ["3"]);
    asha.merge(&second);
    asha.save(ASHA, 3, "इ", Stage::Confirmed);
    assert_eq!(labels(&asha), ["1", "2", "3"]);
    assert_eq!(labels(&Sandbox::from_batch(&asha.give_back())), ["3"]);
}

#[test]
fn reviews_reach_the_translator_and_reassigned_rows_leave_her_list() {
    let (mut home, mut asha) = team(&[1, 2, 3]);
    asha.save(ASHA, 1, "अ", Stage::Confirmed);
    home.merge(&asha.give_back());
    review(&mut home, 1, "अ", Status::Rejected);
    home.send(BHIMA, &home.uids(&[2, 3]), &[]);
    asha.save(ASHA, 2, "देर से", Stage::Confirmed);

    assert_eq!(asha.merge(&home.send(ASHA, &[], &[])).reviewed, 1);
    assert_eq!((labels(&asha), asha.at(1).status), (vec!["1".into(), "2".into()], Status::Rejected));
    home.merge(&asha.give_back());
    assert_eq!(home.at(2).target.unwrap(), "देर से");
}

#[test]
fn lent_pairs_are_found_and_learned_but_never_listed_or_returned() {
    let mut home = Sandbox::with_sources(&SOURCES);
    home.save(COORDINATOR, 4, "खेतर सालो", Stage::Confirmed);
    let first = home.send(ASHA, &home.uids(&[1]), &[]);
    let mut asha = Sandbox::from_batch(&first);
    assert!(asha.search("खेतर", false, true, 9).unwrap() == [Hit::Lent("खेत चलो".into(), "खेतर सालो".into())]);
    assert_eq!((asha.pair_changes(0, 9).unwrap().len(), asha.counts().unwrap().total()), (1, 1));
    assert!(Sandbox::from_batch(&asha.give_back()).pair_changes(0, 9).unwrap().is_empty());

    review(&mut home, 4, "खेतर सालो", Status::Rejected);
    asha.merge(&home.send(ASHA, &[], &[]));
    asha.merge(&first);
    assert!(asha.search("खेतर", false, true, 9).unwrap().is_empty());
    assert!(asha.pair_changes(0, 9).unwrap()[0].pair.is_none());
}

#[test]
fn overlapping_translations_are_two_rows_and_no_conflict() {
    let (mut home, mut asha) = team(&[1]);
    asha.save(ASHA, 1, "अ", Stage::Confirmed);
    home.merge(&asha.give_back());
    let mut bhima = Sandbox::from_batch(&home.send(BHIMA, &[], &home.uids(&[1])));
    assert!(bhima.pair_changes(0, 9).unwrap().is_empty() && bhima.at(1).target.is_none(), "he must not see hers");
    bhima.save(BHIMA, 1, "आ", Stage::Confirmed);
    assert_eq!(home.merge(&bhima.give_back()).conflicts, 0);
    assert_eq!(
        (&labels(&home)[..2], &targets(&home)[..2]),
        (&["1".into(), "1b".into()][..], &["अ".into(), "आ".into()][..])
    );
}

#[test]
fn work_on_a_row_that_was_corrected_or_split_meanwhile_is_kept_and_flagged() {
    let (mut home, mut asha) = team(&[1, 2]);
    let [first, second] = home.uids(&[1, 2])[..] else { panic!() };
    home.by(COORDINATOR, |change| change.split(first, "पानी लाओ ".len()));
    home.by(COORDINATOR, |change| change.write(second, "hin", "दही लाओ", Kind::Edit, Status::Confirmed));
    [(1, "अ"), (2, "आ")].into_iter().for_each(|(row, text)| asha.save(ASHA, row, text, Stage::Confirmed));
    assert_eq!(home.merge(&asha.give_back()).flagged, 2);
    let rows = home.rows(&[first, second]).unwrap();
    assert_eq!(rows.iter().map(|row| row.flag.unwrap()).collect::<Vec<_>>(), [Flag::Reshaped, Flag::SourceChanged]);
    assert!(rows.iter().all(|row| row.target.is_some()) && home.pairs().unwrap().is_empty());

    asha.merge(&home.send(ASHA, &[], &[]));
    assert_eq!(labels(&asha), ["1", "1.1", "1.2", "2"]);
}

#[test]
fn backing_out_keeps_what_later_work_rests_on_and_merging_again_brings_the_rest_back() {
    let (mut home, mut asha) = team(&[1, 2]);
    [(1, "अ"), (2, "आ")].into_iter().for_each(|(row, text)| asha.save(ASHA, row, text, Stage::Confirmed));
    let file = asha.give_back();
    home.merge(&file);
    review(&mut home, 1, "अ।", Status::Reviewed);
    assert_eq!(home.by(COORDINATOR, |change| change.set_backed_out(1, true)), 1);
    assert_eq!(targets(&home), ["अ।", "", "", ""]);
    asha.merge(&home.send(ASHA, &[], &[]));
    assert_eq!(targets(&asha), ["अ।", "आ"]);
    assert_eq!(home.merge(&file).edited, 1);
    assert_eq!(targets(&home), ["अ।", "आ", "", ""]);
}

#[test]
fn a_damaged_newer_or_foreign_file_is_refused_and_changes_nothing() {
    let (mut home, mut asha) = team(&[1]);
    asha.save(ASHA, 1, "अनोखा पाठ", Stage::Confirmed);
    let (packed, whole, before) =
        (fs::read(asha.give_back()).unwrap(), fs::read(asha.path()).unwrap(), fs::read(home.path()).unwrap());
    let changed = |bytes: &[u8], at: usize| [&bytes[..at], &[bytes[at] ^ 2], &bytes[at + 1..]].concat();
    let text_at = whole.windows(13).position(|window| window == &"अनोखा".as_bytes()[..13]).unwrap();
    for (bytes, expected) in [
        (packed[..packed.len() - 2].to_vec(), "file-damaged"),
        (packed[..14].to_vec(), "file-damaged"),
        (changed(&packed, packed.len() / 2), "file-damaged"),
        (whole[..whole.len() / 2].to_vec(), "file-damaged"),
        (changed(&whole, text_at + 2), "file-damaged"),
        (changed(&whole, 63), "newer-format"),
        (Vec::new(), "not-a-project"),
        (fs::read(Sandbox::with_sources(&SOURCES).path()).unwrap(), "other-project"),
    ] {
        let path = home.spare_path();
        fs::write(&path, bytes).unwrap();
        assert_eq!(cause(home.try_merge(&path).unwrap_err()), expected);
    }
    assert!(fs::read(home.path()).unwrap() == before);
}

#[test]
fn a_batch_is_a_project_that_only_a_change_unpacks() {
    let mut home = Sandbox::with_sources(&SOURCES);
    let (path, uid) = (home.send(ASHA, &home.uids(&[2]), &[]), home.at(2).uid);
    let mut batch = Store::open(&path).unwrap();
    assert!(batch.row(uid).unwrap().number == 2 && is_packed(&path));
    batch.change(Some(ASHA), 0, |change| change.write(uid, "bhb", "आ", Kind::Confirm, Status::Confirmed)).unwrap();
    assert_eq!(home.merge(&path).edited, 1);
}

#[test]
fn a_restore_keeps_the_newer_work_that_is_still_readable() {
    let sources: Vec<_> = (1..=600).map(|number| format!("गाँव {number} में पानी है।")).collect();
    let mut home = Sandbox::with_sources(&sources.iter().map(String::as_str).collect::<Vec<_>>());
    home.save(ASHA, 1, "पुराना", Stage::Confirmed);
    let (mut backup, backup_path) = (Backup::begin(&home.identity).unwrap(), home.spare_path());
    while backup.step(&home).unwrap() {}
    backup.finish(&backup_path).unwrap().put_in_place().unwrap();
    home.save(ASHA, 2, "नया", Stage::Typing);

    let whole = fs::read(home.path()).unwrap();
    let page_of =
        |text: &str| whole.windows(text.len()).position(|window| window == text.as_bytes()).unwrap() / 4096 * 4096;
    let mut holed = whole.clone();
    holed[page_of("गाँव 300 ")..][..4096].fill(0xff);
    for (bytes, newer) in [(holed, "नया"), (whole[..page_of("नया") + 4096].to_vec(), "नया"), (vec![0; 9000], "")]
    {
        let path = home.spare_path();
        fs::write(&path, &bytes).unwrap();
        assert!(Store::open(&path).and_then(|store| store.check_integrity(&mut || Ok(()))).is_err() || bytes == whole);
        let restored = restore(&path, Some(&Parcel::open(&backup_path).unwrap()), &mut || Ok(())).unwrap();
        assert!(fs::read(restored.old_file.unwrap()).unwrap() == bytes);
        let store = Store::open(&path).unwrap();
        store.check_integrity(&mut || Ok(())).unwrap();
        let rows = store.rows(&home.uids(&[1, 2])).unwrap().into_iter().map(|row| row.target.unwrap_or_default());
        assert_eq!(
            (rows.collect::<Vec<_>>(), store.counts().unwrap().total()),
            (vec!["पुराना".into(), newer.into()], 600)
        );
        assert!(!store.is_received().unwrap());
    }
}
