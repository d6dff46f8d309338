//! Guesses the next few tokens. A step waits for memory, so checking them costs little, and the output stays the same.

use rustc_hash::FxHashMap;

use super::Job;

/// How likely a guess is right, by how many tokens before it agree with a guessed text.
const AFTER_AGREEMENT: [f32; 5] = [0.0, 0.3, 0.5, 0.7, 0.9];
/// The same, for what the model said before after the same one or two tokens.
const AFTER_HABIT: [f32; 2] = [0.3, 0.55];
/// Even a row that is almost free is not worth less than this.
const WORTH_A_FREE_ROW: f32 = 0.08;
const WORTH_A_FURTHER_ROW: f32 = 0.45;
const MOST_HABITS: usize = 1 << 18;
const NOTHING: u32 = u32::MAX;

/// The model's usual choice after each token and each pair of tokens. It is kept from sentence to sentence.
#[derive(Default)]
pub struct Habits(FxHashMap<[u32; 2], Vote>);

/// A majority vote that needs no list of the candidates (Boyer and Moore).
struct Vote {
    token: u32,
    lead: u8,
}

impl Habits {
    pub fn note(&mut self, before: [u32; 2], token: u32) {
        if self.0.len() >= MOST_HABITS {
            self.0.clear();
        }
        for key in [before, [NOTHING, before[1]]] {
            let vote = self.0.entry(key).or_insert(Vote { token, lead: 0 });
            match vote.token == token || vote.lead == 0 {
                true => *vote = Vote { token, lead: (vote.lead + 1).min(8) },
                false => vote.lead -= 1,
            }
        }
    }

    fn next(&self, said: &[u32]) -> Option<(u32, f32)> {
        let &before: &[u32; 2] = said.last_chunk()?;
        let keys = [[NOTHING, before[1]], before].into_iter().zip(AFTER_HABIT);
        keys.rev().find_map(|(key, chance)| Some((self.0.get(&key)?.token, chance)))
    }
}

/// Tokens that may follow `said`, which starts with the start token and the tag. `spare_rows` of them are almost free.
pub fn guess(said: &[u32], job: &Job, habits: &Habits, spare_rows: usize) -> Vec<u32> {
    let (mut all, mut chance) = (said.to_vec(), 1.0);
    for count in 0..3 * spare_rows {
        // The last of equals wins, so the source, which is the weakest guess, comes first.
        let from_source = agreeing(&all, &job.source).map(|(token, chance)| (token, chance * 0.9));
        let from_guesses = job.guesses.iter().rev().filter_map(|text| agreeing(&all, text));
        let offers = from_source.into_iter().chain(habits.next(&all)).chain(from_guesses);
        let Some((token, own_chance)) = offers.max_by(|one, other| one.1.total_cmp(&other.1)) else { break };
        chance *= own_chance;
        if chance < if count < spare_rows { WORTH_A_FREE_ROW } else { WORTH_A_FURTHER_ROW } {
            break;
        }
        all.push(token);
    }
    all.split_off(said.len())
}

/// What follows the place in `text` that agrees longest with the end of `said`, and of those the nearest.
fn agreeing(said: &[u32], text: &[u32]) -> Option<(u32, f32)> {
    let agreement = |place: usize| {
        let pairs = text[..place].iter().rev().zip(said.iter().rev());
        pairs.take(AFTER_AGREEMENT.len() - 1).take_while(|(one, other)| one == other).count()
    };
    let place = (1..text.len()).max_by_key(|&place| (agreement(place), usize::MAX - place.abs_diff(said.len())))?;
    Some((text[place], AFTER_AGREEMENT[agreement(place)]))
}
