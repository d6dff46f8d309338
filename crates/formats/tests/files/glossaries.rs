//! Glossaries and the lexicon.

use halma_formats::{Format, read_glossary, read_lexicon, write_glossary, write_lexicon};
use halma_text::{Layout, Message, Spelling, Term};

use crate::support::*;

fn glossary(name: &str, bytes: impl AsRef<[u8]>) -> Result<Vec<Term>, Message> {
    Ok(read_glossary(Format::of(name)?, bytes.as_ref(), &languages(), &Layout::default())?.items)
}

/// Each term as `source>preferred!forbidden#note`.
fn brief(name: &str, text: &str) -> Vec<String> {
    let brief =
        |term: Term| format!("{}>{}!{}#{}", term.source, term.preferred.join(","), term.forbidden.join(","), term.note);
    glossary(name, text).unwrap().into_iter().map(brief).collect()
}

#[test]
fn a_glossary_gathers_the_rows_of_each_term() {
    let terms = |text: &str| glossary("a.csv", text);
    let expected = Term {
        source: "झाबुआ".into(),
        preferred: vec!["क".into(), "ख".into(), "ग".into()],
        forbidden: vec!["घ".into()],
        is_name: true,
        note: "ज़िला".into(),
        ..Term::default()
    };
    assert_eq!(terms("Hindi,Bhili,Forbidden,Name,Note\nझाबुआ,क; ख,घ,yes,ज़िला\nझाबुआ ,ग|क").unwrap(), [expected]);
    assert_eq!(terms("hin,bhb\n,क").unwrap_err().id, "format-all-skipped");
    assert_eq!(terms("hin,mar\nघर,घर").unwrap_err().id, "format-no-renderings");
}

#[test]
fn omegats_files_need_no_header() {
    for name in ["a.txt", "a.tab"] {
        assert_eq!(
            brief(name, "# -*- coding: utf-8 -*-\nघर\tघेर\nहाँ, जी\tहा\tबोलचाल\n"),
            ["घर>घेर!#", "हाँ, जी>हा!#बोलचाल"]
        );
    }
    assert_eq!(glossary("a.csv", "eng,mar\nhome,घर").unwrap_err().id, "format-no-source-column");
}

#[test]
fn a_termbase_gives_synonyms_standing_and_definitions() {
    let termbase = r#"<martif><text><body><termEntry><descrip type="definition">रहने की
        जगह</descrip>
      <langSet xml:lang="hi-IN"><tig><term>घर</term></tig><ntig><termGrp><term>मकान</term></termGrp></ntig></langSet>
      <langSet xml:lang="bhb"><tig><term>क</term></tig>
        <tig><term>ख</term><termNote type="administrativeStatus">preferredTerm-admn-sts</termNote></tig>
        <tig><term>ग</term><termNote type="administrativeStatus">deprecatedTerm-admn-sts</termNote></tig></langSet>
    </termEntry></body></text></martif>"#;
    assert_eq!(brief("a.tbx", termbase), ["घर>ख,क!ग#रहने की जगह", "मकान>ख,क!ग#रहने की जगह"]);
}

#[test]
fn a_dictionary_of_the_target_is_turned_around() {
    let dictionary = r#"<lift><entry><lexical-unit><form lang="bhb-Deva"><text>क</text></form>
        <form lang="bhb-fonipa"><text>ka</text></form></lexical-unit>
      <sense><gloss lang="hi"><text>घर; मकान</text></gloss><subsense><gloss lang="hi"><text>परिवार</text></gloss></subsense></sense></entry>
      <entry dateDeleted="2020-01-01"><sense><gloss lang="hi"><text>पुराना</text></gloss></sense></entry></lift>"#;
    assert_eq!(brief("a.lift", dictionary), ["घर>क!#", "मकान>क!#", "परिवार>क!#"]);
}

#[test]
fn a_glossary_and_a_lexicon_come_back_as_they_went() {
    let list = |words: &[&str]| words.iter().map(|&word| word.to_owned()).collect::<Vec<_>>();
    let (preferred, forbidden, forms) = (list(&["-वाळो", "क"]), list(&["ख"]), list(&["-वाले"]));
    let terms = [Term {
        source: "-वाला".into(),
        preferred,
        forbidden,
        forms,
        is_name: true,
        unchecked: true,
        note: "एक\nदो".into(),
    }];
    let spellings = [Spelling { preferred: "पाणी".into(), variants: list(&["पानी", "पाणि"]) }];
    for format in [Format::Csv, Format::Tsv, Format::Xlsx] {
        let (mut glossary, mut lexicon) = (Vec::new(), Vec::new());
        write_glossary(format, &mut glossary, ["hin", "bhb"], &terms).unwrap();
        write_lexicon(format, &mut lexicon, &spellings).unwrap();
        assert_eq!(read_glossary(format, &glossary, &languages(), &Layout::default()).unwrap().items, terms);
        assert_eq!(read_lexicon(format, &lexicon, &languages()[1], &Layout::default()).unwrap().items, spellings);
    }
    for table in ["पाणी,पानी,पाणि", "Bhili,Variant\nपाणी,पानी\nपाणी,पाणि"]
    {
        assert_eq!(
            read_lexicon(Format::Csv, table.as_bytes(), &languages()[1], &Layout::default()).unwrap().items,
            spellings
        );
    }
}
