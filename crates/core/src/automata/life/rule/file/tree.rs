//! A rule as a decision tree with a level for each input: read from `@TREE`, or made from a table.

use rustc_hash::{FxHashMap, FxHashSet};

use super::table::{Matches, Table};
use super::{number_in, parse_states};
use crate::automata::life::rule::lookup::{Offset, offsets};
use crate::base::State;
use crate::base::error::quoted;
use crate::formats::Fault;
use crate::formats::text::Line;

pub(in crate::automata::life) struct Tree {
    states: usize,
    /// For each node, an entry for each state: where a node starts, or at the last level a state.
    entries: Vec<u32>,
    root: u32,
}

impl Tree {
    pub(super) fn states(&self) -> usize {
        self.states
    }

    /// Looks up several cells at once, so that their waits for memory overlap.
    #[inline(always)]
    pub(in crate::automata::life) fn next_of_all<const CELLS: usize>(
        &self,
        inputs: impl Iterator<Item = [State; CELLS]>,
    ) -> [State; CELLS] {
        let leaves = inputs.fold([self.root; CELLS], |nodes, states| {
            std::array::from_fn(|nth| self.entries[nodes[nth] as usize + usize::from(states[nth])])
        });
        leaves.map(|state| state as State)
    }

    /// For each input, the entries of the nodes that ask for it.
    fn levels(&self, inputs: usize) -> impl Iterator<Item = Vec<&[u32]>> {
        let mut nodes = FxHashSet::from_iter([self.root]);
        (0..inputs).map(move |_| {
            let level: Vec<_> =
                nodes.iter().map(|&node| &self.entries[node as usize..][..self.states]).collect();
            nodes = level.iter().copied().flatten().copied().collect();
            level
        })
    }

    pub(in crate::automata::life::rule) fn used_inputs(&self, inputs: usize) -> Vec<bool> {
        let differ = |entries: &&[u32]| entries.iter().any(|&it| it != entries[0]);
        self.levels(inputs).map(|level| level.iter().any(differ)).collect()
    }

    pub(in crate::automata::life) fn fills_empty_cells(&self, inputs: usize) -> bool {
        self.levels(inputs).last().into_iter().flatten().any(|by_cell| by_cell[0] != 0)
    }

    /// Tries each state in turn, and keeps it if no mixture with those kept so far ever changes.
    pub(in crate::automata::life::rule) fn idle_states(&self, inputs: usize) -> Vec<State> {
        // The effort is counted in entries. The limit is about a millisecond, paid at every launch.
        let (mut idle, mut effort_left) = (vec![0], 1_usize << 19);
        let mut met_with = vec![0; self.entries.len() / self.states];
        for state in (1..=State::MAX).take(self.states - 1) {
            idle.push(state);
            let (mut pending, mut keeps_still) = (vec![(self.root as usize, 1)], true);
            while keeps_still && let Some((node, input)) = pending.pop() {
                for &own in &idle {
                    let entry = self.entries[node + usize::from(own)] as usize;
                    if input == inputs {
                        keeps_still &= entry == usize::from(own);
                    } else if std::mem::replace(&mut met_with[entry / self.states], state) != state
                    {
                        pending.push((entry, input + 1));
                    }
                }
                effort_left = effort_left.saturating_sub(idle.len());
                keeps_still &= effort_left > 0;
            }
            idle.truncate(idle.len() - usize::from(!keeps_still));
        }
        idle
    }

    pub(super) fn read<'a>(
        lines: impl Iterator<Item = Line<'a>>,
        title_line: usize,
    ) -> Result<(Self, Vec<Offset>), Fault> {
        let mut tree = Self { states: 0, entries: Vec::new(), root: 0 };
        let (mut inputs, mut levels, mut promised, mut last_line) =
            (Vec::new(), Vec::new(), None, title_line);
        for line in lines {
            last_line = line.number;
            match line.text.split_once('=').map(|(key, value)| (key.trim(), number_in(value))) {
                Some(("num_states", value)) if levels.is_empty() => {
                    tree.states = parse_states(value).map_err(Fault::at(line.number))?
                }
                Some(("num_neighbors", "4")) => inputs = offsets("N W E S C"),
                Some(("num_neighbors", "8")) => inputs = offsets("NW NE SW SE N W E S C"),
                Some(("num_nodes", value)) => promised = value.parse::<usize>().ok(),
                None if tree.states > 0 => {
                    tree.add_node(line.text, &mut levels).map_err(Fault::at(line.number))?
                }
                _ => {
                    return Err(Fault::new(
                        line.number,
                        format!(
                            "expected num_states=, num_neighbors= (4 or 8) or num_nodes=, not {}",
                            quoted(line.text)
                        ),
                    ));
                }
            }
        }
        if promised.is_some_and(|promised| promised != levels.len())
            || inputs.is_empty()
            || levels.last() != Some(&inputs.len())
        {
            return Err(Fault::new(
                last_line,
                "the tree is not whole: it needs num_nodes nodes, the last of level num_neighbors + 1",
            ));
        }
        tree.root = (tree.entries.len() - tree.states) as u32;
        Ok((tree, inputs))
    }

    fn add_node(&mut self, text: &str, levels: &mut Vec<usize>) -> Result<(), String> {
        let numbers: Result<Vec<usize>, _> =
            text.split_whitespace().take(self.states + 2).map(str::parse).collect();
        let Some((&level, entries)) = numbers
            .as_deref()
            .ok()
            .and_then(<[_]>::split_first)
            .filter(|(_, entries)| entries.len() == self.states)
        else {
            return Err(format!("a node is a level and {} numbers", self.states));
        };
        for &entry in entries {
            self.entries.push(match level {
                1 if entry < self.states => entry as u32,
                1 => return Err(format!("there is no state {entry}")),
                _ if levels.get(entry).is_some_and(|below| below + 1 == level) => {
                    (entry * self.states) as u32
                }
                _ => return Err(format!("node {entry} is not an earlier node of the level below")),
            });
        }
        levels.push(level);
        Ok(())
    }

    /// Makes a table's tree, or gives `None` if that would take too long.
    pub(super) fn of_table(table: &Table) -> Option<Self> {
        let tree = Self { states: table.states(), entries: Vec::new(), root: 0 };
        let mut builder = TreeBuilder {
            table,
            tree,
            by_matches: FxHashMap::default(),
            by_entries: FxHashMap::default(),
            effort: 0,
        };
        builder.tree.root = builder.node(0, table.all())?;
        Some(builder.tree)
    }
}

struct TreeBuilder<'a> {
    table: &'a Table,
    tree: Tree,
    /// Inputs that leave the same transitions in the running share a node, as do equal nodes.
    by_matches: FxHashMap<(usize, Matches), u32>,
    by_entries: FxHashMap<(usize, Vec<u32>), u32>,
    effort: usize,
}

impl TreeBuilder<'_> {
    /// The most words of the table to read: a few milliseconds, which every launch pays.
    const MOST_EFFORT: usize = 1 << 20;

    fn node(&mut self, input: usize, matches: Matches) -> Option<u32> {
        let key = (input, matches);
        if let Some(&node) = self.by_matches.get(&key) {
            return Some(node);
        }
        self.effort += self.tree.states.max(8) * (key.1.len() + 8);
        if self.effort > Self::MOST_EFFORT {
            return None;
        }
        let states = self.tree.states;
        let entry = |state: State| {
            let left = self.table.narrowed(&key.1, input, state);
            if input + 1 == self.table.inputs() {
                Some(self.table.first_result(&left).unwrap_or(state).into())
            } else {
                self.node(input + 1, left)
            }
        };
        let entries: Vec<u32> = (0..=State::MAX).take(states).map(entry).collect::<Option<_>>()?;
        let all = &mut self.tree.entries;
        let node = *self.by_entries.entry((input, entries)).or_insert_with_key(|(_, entries)| {
            all.extend(entries);
            (all.len() - entries.len()) as u32
        });
        self.by_matches.insert(key, node);
        Some(node)
    }
}
