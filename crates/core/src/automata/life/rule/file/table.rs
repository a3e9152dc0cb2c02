//! `@TABLE`: a list of transitions, of which the first that matches decides. Each is just a set of
//! states for each input.

use std::borrow::Cow;

use indexmap::IndexSet;

use crate::base::State;

/// A place among a table's sets.
pub(super) type SetId = usize;

/// A set for each input, the cell itself last, and the new state.
pub(super) type Transition = (Vec<SetId>, State);

/// A bit for each transition.
pub(super) type Matches = Vec<u64>;

#[derive(Clone)]
pub(in crate::automata::life) struct Table {
    states: usize,
    /// For each input and each state, the transitions that accept it there.
    accepts: Vec<Vec<Matches>>,
    transitions: Vec<Transition>,
    /// For each set, whether each state is in it.
    sets: Vec<[bool; 256]>,
    /// Whether the neighbours may come in any order. Any of a transition's sets then accepts one.
    permutes: bool,
}

impl Table {
    pub(super) fn new(
        (states, inputs): (usize, usize),
        sets: Vec<[bool; 256]>,
        transitions: Vec<Transition>,
        permutes: bool,
    ) -> Self {
        let members = |set: &[bool; 256]| (0..states).filter(|&state| set[state]).collect();
        let members: Vec<Vec<_>> = sets.iter().map(members).collect();
        let mut accepts = vec![vec![vec![0; transitions.len().div_ceil(64)]; states]; inputs];
        for (nth, (fields, _)) in transitions.iter().enumerate() {
            for (input, &set) in fields.iter().enumerate() {
                let accepts = &mut accepts[if permutes && input + 1 < inputs { 0 } else { input }];
                members[set].iter().for_each(|&state| accepts[state][nth / 64] |= 1 << (nth % 64));
            }
        }
        if permutes {
            let of_any_neighbour = accepts[0].clone();
            accepts[..inputs - 1].fill(of_any_neighbour);
        }
        Self { states, accepts, transitions, sets, permutes }
    }

    /// The table with a transition for each order of the neighbours, unless too many for a tree.
    pub(super) fn spelled_out(&self) -> Option<Cow<'_, Self>> {
        const MOST_TRANSITIONS: usize = 1 << 11;
        if !self.permutes {
            return Some(Cow::Borrowed(self));
        }
        let mut transitions = Vec::new();
        for (fields, result) in &self.transitions {
            let (ring, cell) = fields.split_at(fields.len() - 1);
            let orders = orders(ring, MOST_TRANSITIONS - transitions.len())?;
            transitions.extend(orders.into_iter().map(|ring| ([&ring, cell].concat(), *result)));
        }
        Some(Cow::Owned(Self::new(
            (self.states, self.inputs()),
            self.sets.clone(),
            transitions,
            false,
        )))
    }

    pub(super) fn states(&self) -> usize {
        self.states
    }

    pub(super) fn inputs(&self) -> usize {
        self.accepts.len()
    }

    pub(super) fn all(&self) -> Matches {
        vec![u64::MAX; self.transitions.len().div_ceil(64)]
    }

    pub(super) fn narrowed(&self, matches: &Matches, input: usize, state: State) -> Matches {
        matches
            .iter()
            .zip(&self.accepts[input][usize::from(state)])
            .map(|(left, accepting)| left & accepting)
            .collect()
    }

    pub(super) fn first_result(&self, matches: &Matches) -> Option<State> {
        let word = matches.iter().position(|&word| word != 0)?;
        Some(self.transitions[64 * word + matches[word].trailing_zeros() as usize].1)
    }

    /// Where no transition matches, the cell, which is the last input, stays as it is.
    pub(in crate::automata::life::rule) fn next(&self, inputs: &[State]) -> State {
        let (neighbours, cell) = inputs.split_at(inputs.len() - 1);
        for (word, transitions) in self.transitions.chunks(64).enumerate() {
            let accepting =
                self.accepts.iter().zip(inputs).map(|(it, &state)| it[usize::from(state)][word]);
            let mut left = accepting.fold(u64::MAX, |left, accepting| left & accepting);
            while let Some((fields, result)) = transitions.get(left.trailing_zeros() as usize) {
                if !self.permutes || self.can_be_paired(neighbours, fields) {
                    return *result;
                }
                left &= left - 1;
            }
        }
        cell[0]
    }

    /// Whether each neighbour can be given a set of its own that holds its state.
    fn can_be_paired(&self, neighbours: &[State], fields: &[SetId]) -> bool {
        /// Finds a place for a neighbour, if need be by moving others on.
        fn seat(
            nth: usize,
            choices: &[u8; 8],
            seated: &mut [Option<usize>; 8],
            tried: &mut u8,
        ) -> bool {
            while let place @ ..8 = (choices[nth] & !*tried).trailing_zeros() as usize {
                *tried |= 1 << place;
                if seated[place].is_none_or(|other| seat(other, choices, seated, tried)) {
                    seated[place] = Some(nth);
                    return true;
                }
            }
            false
        }
        let (mut choices, mut seated) = ([0; 8], [None; 8]);
        neighbours.iter().enumerate().all(|(nth, &state)| {
            let holds =
                |place: usize| u8::from(self.sets[fields[place]][usize::from(state)]) << place;
            choices[nth] = (0..neighbours.len()).map(holds).sum();
            seat(nth, &choices, &mut seated, &mut 0)
        })
    }
}

/// Lists the distinct orders of `ring`, unless there are more than `most`.
fn orders(ring: &[SetId], most: usize) -> Option<IndexSet<Vec<SetId>>> {
    ring.iter().try_fold(IndexSet::from([Vec::new()]), |shorter, &set| {
        let with_it =
            |order: &Vec<SetId>, place| [&order[..place], &[set], &order[place..]].concat();
        let orders: IndexSet<_> = shorter
            .iter()
            .flat_map(|order| (0..=order.len()).map(move |place| with_it(order, place)))
            .collect();
        (orders.len() <= most).then_some(orders)
    })
}
