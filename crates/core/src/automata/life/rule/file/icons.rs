//! `@ICONS`: pictures in XPM, one below the other, or the name of a shape.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::interface::Icon;

const LARGEST_SIDE: usize = 64;

/// Reads the section's complete set of icons with the largest side.
pub(super) fn read<'a>(mut lines: impl Iterator<Item = &'a str> + Clone) -> Vec<Arc<Icon>> {
    let mut best = Vec::<Icon>::new();
    while let Some(line) = lines.next() {
        let icons = match line {
            "XPM" => {
                let rest = lines.clone().take_while(|&line| line != "XPM");
                xpm(rest.filter_map(|line| line.strip_prefix('"')?.split('"').next()))
            }
            _ if best.is_empty() => shapes(line),
            _ => None,
        };
        let side = |icons: &[Icon]| icons.first().map_or(0, |icon| icon.side);
        best = icons.filter(|icons| side(icons) >= side(&best)).unwrap_or(best);
    }
    best.into_iter().map(Arc::new).collect()
}

fn shapes(name: &str) -> Option<Vec<Icon>> {
    let depths: &[fn(f32, f32) -> f32] = match name {
        "circles" => &[|x, y| 0.95 - x.hypot(y)],
        "diamonds" => &[|x, y| (1.05 - x.abs() - y.abs()) * 0.7],
        "hexagons" => &[|x, y| (1.1 - (x - y).abs()) * 0.7],
        // Each cell stands for two triangles: the lower, the upper, or both.
        "triangles" => &[|x, y| y - x - 0.05, |x, y| x - y - 0.05, |x, y| (x - y).abs() - 0.05],
        _ => return None,
    };
    Some(depths.iter().map(Icon::of_shape).collect())
}

/// Takes the strings between the quotes: a header, the colours, and the rows.
fn xpm<'a>(mut strings: impl Iterator<Item = &'a str>) -> Option<Vec<Icon>> {
    let header: Vec<usize> =
        strings.next()?.split_whitespace().map_while(|it| it.parse().ok()).collect();
    let [side @ 1..=LARGEST_SIDE, height, colours, key_length @ 1..=2] = header[..] else {
        return None;
    };
    let entry = |line: &'a str| {
        let (key, rest) = line.split_at_checked(key_length)?;
        let colour =
            rest.split_once('#').map_or(Some([0; 3]), |(_, digits)| colour(digits.trim()))?;
        Some((key.as_bytes(), colour))
    };
    let palette: FxHashMap<_, _> =
        strings.by_ref().take(colours).map(entry).collect::<Option<_>>()?;
    let has_own_colours = palette.values().any(|[red, green, blue]| red != green || green != blue);
    // Black lets the background through, and among greys, the darker the more so.
    let pixel = |key: &[u8]| {
        palette.get(key).map(|&[red, green, blue]| match has_own_colours {
            true => [red, green, blue, if red | green | blue == 0 { 0 } else { 255 }],
            false => [255, 255, 255, red],
        })
    };
    let icon = |_| {
        let rows = strings.by_ref().take(side);
        let pixels =
            rows.flat_map(|row| row.as_bytes().chunks(key_length).take(side + 1)).map(pixel);
        let pixels = pixels.collect::<Option<Vec<_>>>().filter(|it| it.len() == side * side)?;
        Some(Icon { side, pixels, has_own_colours })
    };
    (0..(height / side).min(255)).map(icon).collect()
}

/// Reads a colour with two or four hexadecimal digits for each channel.
fn colour(digits: &str) -> Option<[u8; 3]> {
    let channel =
        |nth: usize| u8::from_str_radix(digits.get(nth * (digits.len() / 3)..)?.get(..2)?, 16).ok();
    Some([channel(0)?, channel(1)?, channel(2)?])
}
