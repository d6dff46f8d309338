//! Translates standard input with a T5 checkpoint in f32, for `benches/t5.py` to compare with Transformers.

use std::path::Path;

use halma_engine::{Model, Options};
use halma_text::Profile;

const MAX_LENGTH: usize = 128;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, checkpoint, prefix] = &Vec::from_iter(std::env::args())[..] else {
        Err("usage: unquantized CHECKPOINT PREFIX")?
    };
    let options = Options { prefix: prefix.clone(), ..Options::new(Profile::of("eng"), "", "") };
    let (model, input) = (Model::unquantized(Path::new(checkpoint), None)?, std::io::read_to_string(std::io::stdin())?);
    model
        .translate_bare(&Vec::from_iter(input.lines()), &options, MAX_LENGTH)?
        .iter()
        .for_each(|line| println!("{line}"));
    Ok(())
}
