//! The families of rules that other programs run and we do not, so that each is refused by name.

/// What such rules are called, if this is spelled like one.
pub(super) fn family_of(text: &str) -> Option<&'static str> {
    let text = text.to_ascii_lowercase();
    let follows_a_digit = |letter: u8| {
        text.as_bytes().windows(2).any(|pair| pair[0].is_ascii_digit() && pair[1] == letter)
    };
    let has_part = |tag: char| {
        text.split('/')
            .skip(1)
            .filter_map(|part| part.strip_prefix(tag))
            .any(|rest| !rest.contains(char::is_alphabetic))
    };
    let has_counts = text.contains('/');
    Some(match () {
        () if text.contains('|') => "alternating rules",
        () if text.contains("pca4,") => "partitioned cellular automata",
        () if text.contains(",i,")
            || has_counts && follows_a_digit(b'x') && !text.contains('l') =>
        {
            "isotropic rules of range 2"
        }
        () if has_counts && ["fc", "fe", "c2", "v2"].iter().any(|it| text.ends_with(it)) => {
            "isotropic rules of range 2"
        }
        () if text.starts_with('r') && text.contains(",nf") => {
            "rules with a far-corners or far-edges neighbourhood"
        }
        () if text.starts_with('r') && text.contains(",p") => "probabilistic rules",
        () if has_part('f') && has_part('k') => "BSFKL rules",
        () if has_part('d') => "deficient rules",
        () if text.split('/').nth(2).is_some_and(|states| states.contains('-')) => {
            "extended Generations rules"
        }
        () => return None,
    })
}
