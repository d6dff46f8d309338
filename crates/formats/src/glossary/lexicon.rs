//! The spelling lexicon as a table: the team's spelling, then the variants that it replaces.

use std::collections::HashMap;
use std::io::Write;

use halma_text::{Layout, Message, Profile, Spelling, folded};

use super::{add_missing, listed};
use crate::format::not_one_of;
use crate::table::{Grid, label, unguard, write_cells};
use crate::{Contents, Format, limits};

const PREFERRED: &[&str] = &["preferred", "spelling", "word", "standard", "correct", "वर्तनी", "शब्द", "मानक", "सही"];
const VARIANTS: &[&str] = &["variants", "variant", "wrong", "incorrect", "avoid", "रूपभेद", "अन्यरूप", "गलत", "ग़लत"];

/// Without a header, the first column is the spelling and all others are variants.
pub fn read_lexicon(
    format: Format,
    bytes: &[u8],
    target: &Profile,
    layout: &Layout,
) -> Result<Contents<Spelling>, Message> {
    if !format.is_table() && format != Format::Text {
        return Err(not_one_of(&["csv", "tsv", "xlsx", "ods", "txt"]));
    }
    format.check_size(bytes.len() as u64)?;
    // To the table's reader the spelling is a language, with all the names that its column may have.
    let aliases: Vec<&str> = PREFERRED.iter().copied().chain(target.aliases.iter()).collect();
    let spelling = [Profile { aliases: aliases.join(", ").into(), ..target.clone() }];
    let mut layout = layout.clone();
    let mut grid = Grid::load(format, bytes, &spelling, &layout, usize::MAX)?;
    if layout.columns.is_empty() && !grid.columns(&spelling, &layout).has_source() {
        layout.no_header = true;
        grid = Grid::load(format, bytes, &spelling, &layout, usize::MAX)?;
    }
    let mut rows = grid.rows(&spelling, &layout)?;

    let (mut spellings, mut places) = (Vec::<Spelling>::new(), HashMap::new());
    for row in std::mem::take(&mut rows.items) {
        let preferred = unguard(row.text(0).unwrap_or_default()).trim();
        let place = *places.entry(folded(preferred)).or_insert_with(|| {
            spellings.push(Spelling { preferred: preferred.to_owned(), variants: Vec::new() });
            spellings.len() - 1
        });
        let holds_variants =
            |column: &str| column.starts_with('#') || VARIANTS.iter().any(|name| label(column).starts_with(name));
        for (_, cell) in row.extra.iter().filter(|(column, _)| holds_variants(column)) {
            limits::check_segment(row.line, cell)?;
            add_missing(
                &mut spellings[place].variants,
                unguard(cell).split(',').flat_map(listed).filter(|variant| variant != preferred),
            );
        }
    }
    rows.with_items(spellings).unless_empty()
}

pub fn write_lexicon(format: Format, out: &mut dyn Write, spellings: &[Spelling]) -> Result<(), Message> {
    write_cells(format, out, &[(PREFERRED[0], 30), (VARIANTS[0], 55)], |sink| {
        spellings.iter().try_for_each(|spelling| sink(&[&spelling.preferred, &spelling.variants.join("; ")]))
    })
}
