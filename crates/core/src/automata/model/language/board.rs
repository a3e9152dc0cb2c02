//! The lines about the whole board: measures, totals, the end of a run, and the phases of a step.

use super::declarations::check_room;
use super::expressions::{Context, Terms};
use super::line::Line;
use super::looks::Asked;
use super::names::Meaning;
use super::{Budget, Read, Reader};
use crate::automata::model::expression::Expr;
use crate::automata::model::operator::Binary;
use crate::automata::model::program::{Aggregate, Formula, Kinds, Phase, Summary};
use crate::automata::model::statistic::Statistic;

const MOST_PHASES: usize = 16;

impl Reader {
    /// The value that a summary of the whole board will have.
    pub(super) fn aggregate(&mut self, summary: Summary, Asked { wanted, value }: Asked) -> Expr {
        let of_cells = Kinds::default();
        if let Summary::Of(statistic) = summary
            && let Some(by_rows) = Expr::reduced(statistic, [&wanted, &value], |reduction, of| {
                self.add_aggregate(
                    Summary::Of(Statistic::Plain(reduction)),
                    of_cells,
                    [Expr::TRUE, of],
                )
            })
        {
            return by_rows;
        }
        match wanted.kinds_needed().filter(|_| matches!(summary, Summary::Of(_))) {
            Some(kinds) => {
                self.add_aggregate(summary, kinds, [wanted, value].map(|it| it.of_one_of(kinds)))
            }
            None => self.add_aggregate(summary, of_cells, [wanted, value]),
        }
    }

    fn add_aggregate(&mut self, summary: Summary, kinds: Kinds, [wanted, of]: [Expr; 2]) -> Expr {
        let slot = self.new_slot();
        self.aggregates.push(Aggregate { slot, summary, kinds, wanted, of });
        Expr::Global(slot)
    }

    /// Makes a formula of a value that has just been read, with all that was gathered on the way.
    pub(super) fn formula_of(&mut self, value: Expr) -> Formula {
        Formula {
            aggregates: std::mem::take(&mut self.aggregates),
            uses: std::mem::take(&mut self.measures_used),
            value,
        }
    }

    fn formula(
        &mut self,
        line: &mut Line,
        context: Context,
        read: fn(&mut Terms<'_>) -> Read<Expr>,
    ) -> Read<Formula> {
        let value = read(&mut self.terms(line, context))?;
        let formula = self.formula_of(value);
        self.spend(Budget::Measures, formula.aggregates.iter().map(Aggregate::cost).sum(), line)?;
        Ok(formula)
    }

    pub(super) fn measure(&mut self, nth: usize, line: &mut Line) -> Read<()> {
        line.at = 2;
        line.expect("=")?;
        self.program.measures[nth].formula =
            self.formula(line, Context::Measure(nth), |it| it.value())?;
        Ok(())
    }

    pub(super) fn total(&mut self, nth: usize, line: &mut Line) -> Read<()> {
        line.at = 2;
        if line.take("=") {
            let value = self.terms(line, Context::FirstValue).value()?;
            self.spend(Budget::Start, value.cost(), line)?;
            self.program.totals[nth].first_value = value;
        }
        Ok(())
    }

    /// Reads a line such as `price becomes price * 1.1 if buyer > seller`.
    pub(super) fn change_of_a_total(&mut self, nth: usize, line: &mut Line) -> Read<()> {
        line.at = 1;
        line.expect("becomes")?;
        let value = self.formula(line, Context::Board, |it| it.value())?;
        let condition = match line.take("if") {
            true => self.formula(line, Context::Board, |it| it.condition())?,
            false => Expr::TRUE.into(),
        };
        let is_overridden = |(other, [condition, _]): &(usize, [Formula; 2])| {
            *other == nth && condition.value == Expr::TRUE
        };
        if self.phase().changes.iter().any(is_overridden) {
            let cause = "this line never applies: an earlier one has no condition, and the first line that applies wins. Move this one above it";
            return Err(line.mistake_since(0, cause));
        }
        self.spend(Budget::Step, condition.value.cost() + value.value.cost(), line)?;
        self.program.measures_in_steps |= condition.uses | value.uses;
        self.phase().changes.push((nth, [condition, value]));
        Ok(())
    }

    pub(super) fn stop(&mut self, line: &mut Line) -> Read<()> {
        line.at = 1;
        line.expect_one(&[("when", ()), ("if", ())])?;
        let mut end = self.formula(line, Context::Measure(usize::MAX), |it| it.condition())?;
        self.spend(Budget::Measures, end.value.cost(), line)?;
        if let Some(earlier) = self.program.end.take() {
            end.aggregates.extend(earlier.aggregates);
            (end.uses, end.value) =
                (end.uses | earlier.uses, earlier.value.with(Binary::Or, end.value));
        }
        self.program.end = Some(end);
        Ok(())
    }

    pub(super) fn histogram(&mut self, line: &mut Line) -> Read<()> {
        line.at = 1;
        line.expect("of")?;
        let name = self.names.expect(line, "number", |it| match it {
            Meaning::Number(nth) => Some(self.program.numbers[nth].name.clone()),
            Meaning::Carried(nth) => Some(self.program.carried[nth].clone()),
            _ => None,
        })?;
        self.program.histograms.extend((!self.program.histograms.contains(&name)).then_some(name));
        Ok(())
    }

    /// The phase that is being read.
    pub(super) fn phase(&mut self) -> &mut Phase {
        let last = self.program.phases.len() - 1;
        &mut self.program.phases[last]
    }

    /// Reads `then` or `until it settles`, each of which begins a phase.
    pub(super) fn next_phase(&mut self, line: &mut Line) -> Read<()> {
        line.at = 0;
        let repeats = !line.take("then") || line.key() == "until";
        if repeats {
            ["until", "it", "settles"].into_iter().try_for_each(|word| line.expect(word))?;
            (self.program.is_open_ended, self.settling) = (true, Some(line.clone()));
        }
        line.take(":");
        if !line.is_at_its_end() {
            return Err(line.mistake("the lines of a phase go below this one"));
        }
        self.begin_a_phase(line, repeats.then_some(line.number))
    }

    fn begin_a_phase(&mut self, line: &Line, repeats: Option<usize>) -> Read<()> {
        check_room(line, self.program.phases.len(), MOST_PHASES, "phases")?;
        self.program.phases.push(Phase {
            first_rule: self.program.rules.len(),
            repeats,
            ..Phase::default()
        });
        self.unconditional.clear();
        Ok(())
    }

    /// Ends an `until it settles` at a line that is not indented under it, or at the end of the text.
    pub(super) fn leave_the_settling(&mut self, next: Option<&Line>) -> Read<()> {
        let Some(until) =
            self.settling.take_if(|it| next.is_none_or(|next| next.indent <= it.indent))
        else {
            let is_misplaced = |it: &&Line| {
                self.settling.is_some() && !it.has("becomes") && it.keyword() != Some("let")
            };
            let cause = "only lines with \"becomes\" can be repeated until they settle: take the indentation away";
            return next.filter(is_misplaced).map_or(Ok(()), |line| Err(line.mistake(cause)));
        };
        if self.phase().first_rule == self.program.rules.len() {
            return Err(
                until.mistake("nothing follows: indent the ground's lines that are to be repeated")
            );
        }
        next.map_or(Ok(()), |line| self.begin_a_phase(line, None))
    }
}
