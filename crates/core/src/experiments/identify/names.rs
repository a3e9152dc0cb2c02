//! What the common objects of Life are called.

use super::Cycle;
use crate::formats::USUAL_RULE;

pub(super) const UNSETTLED: &str = "unsettled clump";

#[rustfmt::skip]
pub(super) const OF_LIFE: [(&str, &str); 32] = [
    ("xs4_33", "block"), ("xs6_696", "beehive"), ("xs7_2596", "loaf"), ("xs5_253", "boat"),
    ("xs6_356", "ship"), ("xs4_252", "tub"), ("xs8_6996", "pond"), ("xs7_25ac", "long boat"),
    ("xs6_25a4", "barge"), ("xs8_25ak8", "long barge"), ("xs8_35ac", "long ship"),
    ("xs12_g8o653z11", "ship-tie"), ("xs10_g8o652z01", "boat-tie"), ("xs8_69ic", "mango"),
    ("xs14_g88m952z121", "half-bakery"), ("xs7_178c", "eater"), ("xs6_39c", "aircraft carrier"),
    ("xs6_bd", "snake"), ("xs14_69bqic", "paperclip"), ("xs9_31ego", "integral sign"),
    ("xs8_3pm", "shillelagh"), ("xs9_4aar", "hat"),
    ("xp2_7", "blinker"), ("xp2_7e", "toad"), ("xp2_318c", "beacon"), ("xp2_2a54", "clock"),
    ("xp3_co9nas0san9oczgoldlo0oldlogz1047210127401", "pulsar"), ("xp15_4r4z4r4", "pentadecathlon"),
    ("xq4_153", "glider"), ("xq4_6frc", "lightweight spaceship"),
    ("xq4_27dee6", "middleweight spaceship"), ("xq4_27deee6", "heavyweight spaceship"),
];

pub(crate) fn as_in_life(code: &str) -> Option<&'static str> {
    OF_LIFE.iter().find(|it| it.0 == code).map(|it| it.1)
}

/// An object's name, or else its apgcode, or else what kind of thing it is.
pub(super) fn of(rule: &str, cycle: Cycle, apgcode: Option<&str>) -> String {
    match apgcode.and_then(as_in_life).filter(|_| rule == USUAL_RULE).or(apgcode) {
        Some(name) => name.into(),
        None if cycle.period == 1 => cycle.kind().into(),
        None => format!("period-{} {}", cycle.period, cycle.kind()),
    }
}

/// The name for a code, among the common objects or in the library. A code is an apgcode, the code
/// of a growth, or `start_` and the spelling of a methuselah.
pub(crate) fn known_as(rule: &str, code: &str) -> Option<&'static str> {
    let common = as_in_life(code).filter(|_| rule == USUAL_RULE);
    let mut library = include_str!("../../../../../assets/object-names.tsv").lines();
    common.or_else(|| {
        library.find_map(|line| {
            line.strip_prefix(rule)?.strip_prefix('\t')?.strip_prefix(code)?.strip_prefix('\t')
        })
    })
}

/// The plural of a name that does not simply add an s.
pub(super) fn plural(name: &str) -> Option<&'static str> {
    match name {
        "loaf" => Some("loaves"),
        "half-bakery" => Some("half-bakeries"),
        "mango" => Some("mangoes"),
        _ => None,
    }
}
