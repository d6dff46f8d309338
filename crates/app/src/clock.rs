//! Times are stored as Unix seconds and shown in this laptop's time zone.

use jiff::tz::TimeZone;
use jiff::{Timestamp, ZonedDateTime};

pub fn now() -> i64 {
    Timestamp::now().as_second()
}

pub fn start_of_today() -> i64 {
    ZonedDateTime::now().start_of_day().map_or(0, |start| start.timestamp().as_second())
}

/// As in `2027-01-31`.
pub fn day(time: i64) -> String {
    local(time).date().to_string()
}

/// As in `2027-01-31 14:05`; empty for what has no time.
pub fn minute(time: i64) -> String {
    if time == 0 { String::new() } else { local(time).strftime("%F %H:%M").to_string() }
}

fn local(time: i64) -> ZonedDateTime {
    Timestamp::from_second(time).unwrap_or_default().to_zoned_datetime(TimeZone::system())
}
