//! Cuts, turns and overlays trees. Equal squares are worked on once, so no tree is ever expanded.

use std::hash::Hash;

use rustc_hash::{FxHashMap, FxHashSet};

use super::tree::{self, Block, LEAF_LEVEL, LEAF_SIDE, NodeId, Planes, Tree};
use super::{Cells, Square};
use crate::base::{Error, Point, Rect, limits};

/// What a square of the new tree is made from.
enum Recipe<K> {
    Nothing,
    Leaf(Box<Planes>),
    Quarters([K; 4]),
}

/// Builds a new tree from the top down. Squares with the same key are built only once.
fn build_top_down<K: Copy + Eq + Hash>(
    root: Square,
    key: K,
    recipe_for: impl Fn(K, u32) -> Recipe<K>,
) -> Result<Cells, Error> {
    let mut grower =
        Grower { tree: Tree::new(limits::MEMORY_BYTES), made: FxHashMap::default(), recipe_for };
    let node = grower.grow(key, root.level)?;
    Cells::new(grower.tree, Square { node, ..root })
}

struct Grower<K, F> {
    tree: Tree,
    made: FxHashMap<K, NodeId>,
    recipe_for: F,
}

impl<K: Copy + Eq + Hash, F: Fn(K, u32) -> Recipe<K>> Grower<K, F> {
    fn grow(&mut self, key: K, level: u32) -> Result<NodeId, Error> {
        if let Some(&node) = self.made.get(&key) {
            return Ok(node);
        }
        let node = match (self.recipe_for)(key, level) {
            Recipe::Nothing => return Ok(NodeId::EMPTY),
            Recipe::Leaf(planes) => self.tree.leaf(&*planes)?,
            Recipe::Quarters(keys) => {
                let mut quarters = [NodeId::EMPTY; 4];
                for (quarter, key) in quarters.iter_mut().zip(keys) {
                    *quarter = self.grow(key, level - 1)?;
                }
                self.tree.branch(quarters)?
            }
        };
        self.made.insert(key, node);
        self.tree.check_room(2 * self.made.len() * size_of::<(K, NodeId)>()).map(|()| node)
    }
}

/// Which cells of two trees are kept.
struct CellsToKeep {
    /// Keeps the first tree's cells where the second has none.
    alone: bool,
    /// Keeps the first tree's cells where the second has one too.
    covered: bool,
    /// Keeps the second tree's cells.
    others: bool,
}

/// The cells of a leaf that are in the mask.
fn masked(planes: &[Block], mask: Block) -> Planes {
    std::array::from_fn(|plane| {
        std::array::from_fn(|y| planes.get(plane).map_or(0, |it| it[y] & mask[y]))
    })
}

impl Cells {
    /// The cells that lie inside `area`.
    pub fn cut_to(&self, area: Rect) -> Result<Self, Error> {
        if area.encloses(self.bounding_box()) {
            return Ok(self.clone());
        }
        let Square { node, level, left, top } = self.root;
        // The area's edges, counted from a square's corner and kept within the square.
        let within = |edges: [i128; 4], level: u32| edges.map(|it| it.clamp(0, 1 << level));
        let edges = [
            i128::from(area.left) - left,
            i128::from(area.right()) - left,
            i128::from(area.top) - top,
            i128::from(area.bottom()) - top,
        ];
        build_top_down(
            self.root,
            (node, within(edges, level)),
            |(node, [left, right, top, bottom]), level| {
                if node == NodeId::EMPTY || left >= right || top >= bottom {
                    Recipe::Nothing
                } else if level == LEAF_LEVEL {
                    let row = |y| {
                        if (top..bottom).contains(&(y as i128)) {
                            ((1_u32 << right) - (1 << left)) as u16
                        } else {
                            0
                        }
                    };
                    Recipe::Leaf(masked(self.tree.planes(node), std::array::from_fn(row)).into())
                } else {
                    Recipe::Quarters(std::array::from_fn(|nth| {
                        let [x, y] = [nth % 2, nth / 2].map(|it| (it as i128) << (level - 1));
                        (
                            self.tree.children(node)[nth],
                            within([left - x, right - x, top - y, bottom - y], level - 1),
                        )
                    }))
                }
            },
        )
    }

    /// These cells, with those of `other` laid on top.
    pub fn under(&self, other: &Self) -> Result<Self, Error> {
        self.combined(other, CellsToKeep { alone: true, covered: false, others: true })
    }

    /// The cells that lie where `other` has none.
    pub fn without(&self, other: &Self) -> Result<Self, Error> {
        self.combined(other, CellsToKeep { alone: true, covered: false, others: false })
    }

    /// The cells that lie where `other` has one.
    pub fn within(&self, other: &Self) -> Result<Self, Error> {
        self.combined(other, CellsToKeep { alone: false, covered: true, others: false })
    }

    /// Whether both have the same states in the same places.
    pub fn is_same_as(&self, other: &Self) -> Result<bool, Error> {
        let outline = |it: &Self| (it.population(), it.bounding_box());
        if outline(self) != outline(other) || self.population() == 0 {
            return Ok(outline(self) == outline(other));
        }
        let [(own, root), (theirs, their_root)] = self.aligned_with(other)?;
        let mut pairs = vec![(root.node, their_root.node, root.level)];
        let mut seen = FxHashSet::default();
        while let Some((one, other, level)) = pairs.pop() {
            if one == NodeId::EMPTY || other == NodeId::EMPTY {
                if one != other {
                    return Ok(false);
                }
            } else if level == LEAF_LEVEL {
                if masked(own.planes(one), [!0; _]) != masked(theirs.planes(other), [!0; _]) {
                    return Ok(false);
                }
            } else if seen.insert((one, other)) {
                let quarters = own.children(one).into_iter().zip(theirs.children(other));
                pairs.extend(quarters.map(|(one, other)| (one, other, level - 1)));
            }
        }
        Ok(true)
    }

    /// Both trees, with roots of one level in one place.
    fn aligned_with(&self, other: &Self) -> Result<[(Tree, Square); 2], Error> {
        let [x, y] =
            [self.root.left, self.root.top].map(|edge| edge + (1 << (self.root.level - 1)));
        let theirs = other.centred_with_level(x, y, self.root.level)?;
        Ok([self.centred_with_level(x, y, theirs.1.level)?, theirs])
    }

    fn combined(
        &self,
        other: &Self,
        CellsToKeep { alone, covered, others }: CellsToKeep,
    ) -> Result<Self, Error> {
        if self.population() == 0 || other.population() == 0 {
            let kept = [(alone, self), (others, other)]
                .into_iter()
                .find(|it| it.0 && it.1.population() > 0);
            return Ok(kept.map_or_else(Self::empty, |it| it.1.clone()));
        }
        let [(bottom, root), (top, top_root)] = self.aligned_with(other)?;
        build_top_down(root, (root.node, top_root.node), |(own, theirs), level| {
            if (own == NodeId::EMPTY || !alone && theirs == NodeId::EMPTY)
                && (theirs == NodeId::EMPTY || !others)
            {
                Recipe::Nothing
            } else if level == LEAF_LEVEL {
                let (cover, all_if) = (tree::occupied(top.planes(theirs)), |is_kept: bool| {
                    u16::from(is_kept).wrapping_neg()
                });
                let own = masked(
                    bottom.planes(own),
                    cover.map(|it| !it & all_if(alone) | it & all_if(covered)),
                );
                let theirs = masked(top.planes(theirs), [all_if(others); _]);
                Recipe::Leaf(Box::new(std::array::from_fn(|plane| {
                    std::array::from_fn(|y| own[plane][y] | theirs[plane][y])
                })))
            } else {
                Recipe::Quarters(std::array::from_fn(|nth| {
                    (bottom.children(own)[nth], top.children(theirs)[nth])
                }))
            }
        })
    }

    /// Moves each cell to its `image`, which must be a turn or a mirroring of the square lattice.
    pub fn turned(&self, image: impl Fn(Point) -> Point) -> Result<Self, Error> {
        let [origin, across, down] = [(0, 0), (1, 0), (0, 1)]
            .map(|(x, y)| image(Point::new(x, y)))
            .map(|at| [at.x, at.y].map(i128::from));
        let linear = |x: i128, y: i128| {
            [0, 1].map(|axis| x * (across[axis] - origin[axis]) + y * (down[axis] - origin[axis]))
        };
        // Where a place goes within a square that keeps its corner.
        let inside = |x: usize, y: usize, side: usize| {
            let (to, far) =
                (linear(x as i128, y as i128), linear(side as i128 - 1, side as i128 - 1));
            [0, 1].map(|axis| (to[axis] - far[axis].min(0)) as usize)
        };
        let Square { node, level, left, top } = self.root;
        let (corner, far) = (linear(left, top), linear((1 << level) - 1, (1 << level) - 1));
        let [left, top] = [0, 1].map(|axis| origin[axis] + corner[axis] + far[axis].min(0));
        build_top_down(Square { left, top, ..self.root }, node, |node, level| {
            if node == NodeId::EMPTY {
                Recipe::Nothing
            } else if level == LEAF_LEVEL {
                let mut planes = Box::<Planes>::default();
                for (x, y) in (0..LEAF_SIDE).flat_map(|y| (0..LEAF_SIDE).map(move |x| (x, y))) {
                    let [to_x, to_y] = inside(x, y, LEAF_SIDE);
                    tree::fill(
                        &mut planes,
                        to_y,
                        1 << to_x,
                        tree::state_at(self.tree.planes(node), x, y),
                    );
                }
                Recipe::Leaf(planes)
            } else {
                let mut quarters = [NodeId::EMPTY; 4];
                for (nth, child) in self.tree.children(node).into_iter().enumerate() {
                    let [x, y] = inside(nth % 2, nth / 2, 2);
                    quarters[2 * y + x] = child;
                }
                Recipe::Quarters(quarters)
            }
        })
    }

    /// Visits the corner of each non-empty square of level `wanted`, or leaf if leaves are larger.
    pub fn for_each_square(&self, wanted: u32, mut visit: impl FnMut(i128, i128)) {
        let mut squares = vec![self.root];
        while let Some(Square { node, level, left, top }) = squares.pop() {
            if node != NodeId::EMPTY && level <= wanted.max(LEAF_LEVEL) {
                visit(left, top);
            } else if node != NodeId::EMPTY {
                let (level, quarters) = (level - 1, (0..).zip(self.tree.children(node)));
                squares.extend(quarters.map(|(nth, node)| Square {
                    node,
                    level,
                    left: left + ((nth % 2) << level),
                    top: top + ((nth / 2) << level),
                }));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;
    use crate::base::random::Random;
    use crate::base::{Lattice, State};

    type Plain = BTreeMap<(i64, i64), State>;

    #[test]
    fn each_operation_does_to_a_tree_what_it_does_to_a_list() {
        let mut random = Random::new(1);
        let tree = |plain: &Plain| {
            Cells::of_list(plain.iter().map(|(&(y, x), &state)| (Point::new(x, y), state))).unwrap()
        };
        let plain = |cells: Result<Cells, Error>| -> Plain {
            cells
                .unwrap()
                .listed(Rect::PLANE, 9999)
                .unwrap()
                .into_iter()
                .map(|(at, state)| ((at.y, at.x), state))
                .collect()
        };
        for _ in 0..100 {
            let [a, b]: [Plain; 2] = [(); 2].map(|()| {
                let [side, left, top] = [70, 60, 60].map(|it| 1 + random.below(it));
                let mut place = |from: usize| (from + random.below(side)) as i64 - 40;
                (0..side * side / 9)
                    .map(|nth| ((place(top), place(left)), 1 + (nth % 5) as State))
                    .collect()
            });
            let kept = |keeps: &dyn Fn(&(i64, i64)) -> bool| {
                Plain::from_iter(a.clone().into_iter().filter(|it| keeps(&it.0)))
            };
            assert_eq!(
                plain(tree(&a).under(&tree(&b))),
                a.clone().into_iter().chain(b.clone()).collect()
            );
            assert_eq!(plain(tree(&a).without(&tree(&b))), kept(&|at| !b.contains_key(at)));
            assert_eq!(plain(tree(&a).within(&tree(&b))), kept(&|at| b.contains_key(at)));
            let whole =
                tree(&a).within(&tree(&b)).unwrap().under(&tree(&a).without(&tree(&b)).unwrap());
            let other_states = tree(&a).with_states(|it| it.min(1) * 7).unwrap();
            let sameness =
                [whole.unwrap(), other_states, tree(&b)].map(|it| it.is_same_as(&tree(&a)));
            assert_eq!(sameness, [Ok(true), Ok(a.is_empty()), Ok(a == b)]);
            let area = tree(&b).bounding_box();
            assert_eq!(
                plain(tree(&a).cut_to(area)),
                kept(&|&(y, x)| area.contains(Point::new(x, y)))
            );
            for image in Lattice::Square.symmetries() {
                let turned = a.iter().map(|(&(y, x), &state)| (image(Point::new(x, y)), state));
                assert_eq!(
                    plain(tree(&a).turned(&image)),
                    turned.map(|(at, state)| ((at.y, at.x), state)).collect()
                );
            }
        }
    }
}
