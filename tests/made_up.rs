//! Pairs for tests. The sources are Hindi words in a random order, and the targets are no real language.

#![allow(dead_code, reason = "each test target uses a part")]

const WORDS: &str = "गाँव खेत घर नदी पानी दाल गाय बैल बीज पेड़ फल फूल हवा धूप रात दिन सड़क बाज़ार दवा डॉक्टर बच्चा माँ \
    पिता भाई बहन रोटी चावल नमक तेल आग कुआँ तालाब पहाड़ जंगल बादल बारिश मिट्टी हल फसल अनाज दूध बकरी मुर्गी अंडा \
    स्कूल किताब कलम गीत नाच मेला";

/// Eight words, which the target spells with an ending.
pub fn pair(number: u64) -> [String; 2] {
    let mut words = Vec::from_iter(WORDS.split(' '));
    fastrand::Rng::with_seed(number).shuffle(&mut words);
    [words[..8].join(" "), Vec::from_iter(words[..8].iter().map(|word| format!("{word}नो"))).join(" ")]
}

/// In two domains.
pub fn table(numbers: std::ops::Range<u64>) -> String {
    let row = |number| format!("{}\t{}\n", pair(number).join("\t"), if number % 2 == 0 { "health" } else { "farming" });
    format!("hin\tbhb\tdomain\n{}", numbers.map(row).collect::<String>())
}
