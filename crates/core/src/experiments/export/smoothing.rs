//! Magnifies a picture so that its cells run into each other.

use crate::base::Colour;

/// Each pixel of the result is a blend of the four cells whose middles are nearest to its own.
pub(super) fn magnified(
    texels: &[[u8; 3]],
    [columns, rows]: [usize; 2],
    pitch: usize,
) -> Vec<[u8; 3]> {
    let between = |pixel: usize, cells: usize| {
        let place = ((pixel as f32 + 0.5) / pitch as f32 - 0.5).max(0.0);
        ([place as usize, (place as usize + 1).min(cells - 1)], place.fract())
    };
    let pixel = |x: usize, y: usize| {
        let (([left, right], across), (rows, down)) = (between(x, columns), between(y, rows));
        let [above, below] = rows.map(|row| {
            Colour(texels[row * columns + left])
                .towards(Colour(texels[row * columns + right]), across)
        });
        above.towards(below, down).0
    };
    (0..rows * pitch).flat_map(|y| (0..columns * pitch).map(move |x| pixel(x, y))).collect()
}

#[test]
fn two_cells_blend_between_their_middles() {
    let greys: Vec<_> = magnified(&[[0; 3], [200; 3]], [2, 1], 2).iter().map(|it| it[0]).collect();
    assert_eq!(greys, [0, 50, 150, 200, 0, 50, 150, 200]);
}
