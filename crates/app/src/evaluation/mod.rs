//! Comparing drafters on a round's test set. Their outputs are kept, so that scoring never runs a model again.

mod comparing;
mod report;
mod running;
mod scoring;

use halma_api::{Message, TestSet};
use halma_store::{Store, Topic};
use serde::{Deserialize, Serialize};

pub use self::scoring::Scorer;
use crate::Result;
use crate::rounds::{HeldOut, HeldOutRow, Split};
use crate::session::Session;

/// After the name of a model that was run without the memory.
const ALONE: &str = " alone";

/// One system's translations of one [`Test`].
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Outputs {
    pub system: String,
    /// For the memory of a single domain.
    trained_on: Option<String>,
    pub texts: Vec<String>,
    /// Of the model, since another may take its name.
    digest: Option<String>,
    /// In the memory that it was run with; `None` for an outside system.
    pairs: Option<usize>,
    /// Each warning that some drafts had, and how many.
    warnings: Vec<(Message, usize)>,
}

impl Topic for Outputs {
    const NAME: &str = "outputs";
}

/// The test rows that have both languages of a direction.
pub struct Test {
    /// The start of its outputs' keys.
    key: String,
    pub round: u32,
    /// Places among the project's languages, and their codes.
    places: [usize; 2],
    pub codes: [String; 2],
    pub rows: Vec<HeldOutRow>,
}

impl Test {
    pub fn sources(&self) -> Vec<&str> {
        self.rows.iter().map(|row| row.texts[self.places[0]].as_str()).collect()
    }

    pub fn references(&self) -> Vec<&str> {
        self.rows.iter().map(|row| row.texts[self.places[1]].as_str()).collect()
    }
}

/// A round's held-out rows, with its key.
type Keyed = (String, HeldOut);

impl Session {
    /// With `None`, the last round's.
    fn held_out(&self, number: Option<u32>) -> Result<Keyed> {
        let rounds = self.read(|store| store.records::<HeldOut>(None))?.into_iter();
        let meant = rounds.filter(|its| number.is_none_or(|number| number == its.value.round));
        let missing =
            || number.map_or(Message::new("no-round-yet"), |its| Message::new("no-such-round").with("number", its));
        meant.max_by_key(|its| its.value.round).map(|its| (its.key, its.value)).ok_or_else(missing)
    }

    fn test_between(&self, (key, held_out): &Keyed, places: [usize; 2]) -> Test {
        let codes = places.map(|place| self.identity.languages().nth(place).unwrap_or_default().to_owned());
        let has_both =
            |row: &HeldOutRow| places.iter().all(|&at| row.texts.get(at).is_some_and(|text| !text.is_empty()));
        let rows = held_out
            .rows
            .iter()
            .filter(|row| row.split == Split::Test && has_both(row) && !row.by_machine.contains(&places[1]))
            .cloned()
            .collect();
        Test { key: format!("{key} {} {} ", codes[0], codes[1]), round: held_out.round, places, codes, rows }
    }

    pub fn test(&self, TestSet { round, direction }: &TestSet) -> Result<Test> {
        let mut places = [0, 1];
        for (place, label) in places.iter_mut().zip(direction.iter().flatten()) {
            let code = self.require_language(label)?;
            *place = self.identity.languages().position(|its| its == code).unwrap_or_default();
        }
        let test = self.test_between(&self.held_out(*round)?, places);
        let [from, to] = &test.codes;
        let empty = Message::new("test-set-empty").with("number", test.round).with("from", from).with("to", to);
        if test.rows.is_empty() || from == to { Err(empty) } else { Ok(test) }
    }

    /// Every direction that has rows, the project's own first.
    fn all_tests(&self, round: &Keyed) -> Vec<Test> {
        let count = self.identity.languages().count();
        let directions = (0..count).flat_map(|from| (0..count).filter(move |&to| to != from).map(move |to| [from, to]));
        directions.map(|places| self.test_between(round, places)).filter(|test| !test.rows.is_empty()).collect()
    }

    fn all_outputs(&self, test: &Test) -> Result<Vec<Outputs>> {
        let records = self.read(|store: &Store| store.records_under::<Outputs>(&test.key))?;
        let mut all =
            Vec::from_iter(records.into_iter().map(|its| its.value).filter(|its| its.texts.len() == test.rows.len()));
        for Outputs { system, digest, .. } in &mut all {
            let now = self.shared.models.get(system.trim_end_matches(ALONE)).ok();
            if digest.as_ref().zip(now).is_some_and(|(then, now)| *then != now.version()) {
                system.push_str(" (earlier)");
            }
        }
        Ok(all)
    }

    /// The named systems' outputs; with no names, every system's.
    pub fn outputs(&self, test: &Test, systems: &[String]) -> Result<Vec<Outputs>> {
        let mut all = self.all_outputs(test)?;
        all.retain(|outputs| outputs.trained_on.is_none());
        let known = Vec::from_iter(all.iter().map(|outputs| outputs.system.as_str())).join(", ");
        if systems.is_empty() {
            return if all.is_empty() { Err(Message::new("no-outputs").with("number", test.round)) } else { Ok(all) };
        }
        let take = |name: &String| {
            let place = all.iter().position(|outputs| outputs.system == *name);
            Ok(all
                .remove(place.ok_or_else(|| Message::new("no-such-system").with("name", name).with("known", &known))?))
        };
        systems.iter().map(take).collect()
    }

    fn keep_outputs(&self, test: &Test, outputs: &Outputs) -> Result<()> {
        let key = format!("{}{}\n{:?}", test.key, outputs.system, outputs.trained_on);
        self.change_unsigned(|change| change.put(None, &key, Some(outputs)).map(drop))
    }
}
