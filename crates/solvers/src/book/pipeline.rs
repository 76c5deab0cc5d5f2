//! The one order of work on two plain lists, whose readings are subproblems: a first solution and
//! the bounds at a glance, and then turns of ever more work on every thread, until the bounds meet.

use std::iter::zip;

use parking_lot::Mutex;
use state_space::{BudgetedVec, Counters, Meter, Result};

use super::bounds::{LowerBound, Pocket, ReversalHurdles, locked_cycles, pockets, strand_slack};
use super::methods::mixed::{self, descent};
use super::methods::reversals;
use super::methods::transpositions::neighbourhood::NeighbourhoodSearch;
use super::methods::transpositions::{self, opening};
use super::model::{BreakpointGraph, Cut, CycleGraph, Reading, Ring, SignedCut};
use super::search::{Context, NamedMoves, Sorting, Stack, Subproblem, Subproblems, Tables, exact};
use super::verify::verify;
use super::{Findings, Instance, Moves, Technique};
use crate::anytime::Bounds;

/// The longest turn, of about a day.
const MOST_WORK: u64 = 1 << 40;

/// A reading, as the graphs that its methods need.
enum Root {
    /// For transpositions alone.
    Unsigned(CycleGraph),
    /// While no item is on the wrong strand, no reversal is a 2-move. So the methods for
    /// transpositions find the moves, though they prove nothing.
    Untwisted(CycleGraph, BreakpointGraph),
    Twisted(BreakpointGraph),
}

/// A subproblem that has its first bounds.
struct Opened<'a> {
    subproblem: Subproblem<'a>,
    root: &'a Root,
    /// The first transpositions that sorted it.
    first: Vec<Cut>,
    pockets: Option<BudgetedVec<Pocket>>,
}

/// Sorts two plain lists that have a solution. The search ends once it has ruled out all lengths
/// below `to_beat`.
pub(super) fn sort(
    stack: &mut Stack,
    instance: &Instance,
    to_beat: Option<u64>,
    meter: &mut Meter,
) -> Findings {
    let readings = Reading::all(instance);
    if let (Moves::Transpositions, [only]) = (instance.moves(), &readings[..])
        && let Some(findings) = transpositions::sort_directly(only, meter, stack)
    {
        stack.trim();
        return findings;
    }

    let publish = |scenario: &Sorting| scenario.solution(&readings);
    let bounds = Bounds::new(meter.budget(), |scenario| {
        let solution = publish(scenario);
        verify(instance, &solution).map(|()| solution.moves().len() as u64)
    });
    let bounds = bounds.beating(to_beat);
    let subproblems = Subproblems::new(&bounds, &readings);
    let mut counters = Counters::default();
    let ending = match instance.moves() {
        Moves::Reversals => reversals::sort(&subproblems, meter),
        moves => close_bounds(&subproblems, moves, meter, stack, &mut counters),
    };
    stack.trim();
    bounds.into_findings(ending, counters, publish)
}

/// A lower bound for two plain lists that takes no search.
pub(super) fn at_a_glance(instance: &Instance) -> u32 {
    if instance.ranks().is_empty() {
        return 0;
    }
    let bound = |reading: &Reading| match instance.moves() {
        Moves::Transpositions => LowerBound::at_a_glance(&CycleGraph::of(Ring::of(&reading.items))),
        Moves::Both => LowerBound::cycles(&BreakpointGraph::of(reading.signed_ring()).cycles),
        Moves::Reversals => {
            let graph = BreakpointGraph::of(reading.signed_ring());
            LowerBound::reversals(&graph.cycles, &ReversalHurdles::of(&graph))
        }
    };
    Reading::all(instance).iter().map(|reading| bound(reading).moves()).min().unwrap_or(0)
}

/// For transpositions, with reversals or without.
fn close_bounds(
    subproblems: &Subproblems,
    moves: Moves,
    meter: &mut Meter,
    stack: &mut Stack,
    counters: &mut Counters,
) -> Result {
    let bounds = subproblems.bounds;
    let budget = meter.budget();
    let graph_bytes =
        if moves.has_reversals() { BreakpointGraph::bytes_for } else { CycleGraph::bytes_for };
    let mut held = budget.reserve(graph_bytes(subproblems.items()))?;
    let roots = subproblems.prepare(|reading| Root::of(reading, moves));
    // The roots stay. One opening runs at a time.
    let needs = roots.iter().map(|(subproblem, root)| root.needs(subproblem.items().len()));
    let kept: usize = needs.clone().map(|needs| needs.kept).sum();
    held.resize(kept + needs.clone().map(|needs| needs.opening).max().unwrap_or(0))?;

    let mut open = bounds.charge("opening", meter, |meter| {
        let none = Tables::NONE;
        let context = &mut Context::new(meter, &none, stack, 0);
        let open = roots.iter().filter(|(subproblem, _)| subproblem.is_open(budget));
        let open = open.map(|(subproblem, root)| Opened::new(*subproblem, root, context));
        let open = open.collect::<Result<Vec<_>, _>>();
        *counters += context.counters;
        open
    })?;
    stack.trim();
    if bounds.is_settled() {
        return Ok(());
    }

    held.resize(kept)?;
    for opened in &mut open {
        if let Root::Unsigned(graph) = opened.root {
            opened.pockets =
                Technique::Pockets.is_on().then(|| pockets(graph, budget).ok()).flatten();
        }
    }
    // Threads differ only in their random numbers.
    let bytes = needs.map(|needs| needs.thread).sum();
    let tables = Tables::new(budget);
    let counters = Mutex::new(counters);
    bounds.close_on_threads(budget.threads(), meter, |thread, meter| {
        let _held = meter.budget().reserve(bytes)?;
        let mut stack = Stack::default();
        let context = &mut Context::new(meter, &tables, &mut stack, thread as u64);
        let mut neighbourhoods: Vec<_> = open.iter().map(|_| None).collect();
        let mut work = 1000 + 8 * subproblems.items() as u64;
        let mut ending = Ok(());
        while ending.is_ok() && !bounds.is_settled() {
            zip(&open, &mut neighbourhoods).for_each(|(it, own)| it.turn(own, work, context));
            context.stack.trim();
            ending = context.meter.check();
            work = (work + work / 3).min(MOST_WORK);
        }
        **counters.lock() += context.counters;
        ending
    })
}

/// The memory that a subproblem takes: throughout, for its first bounds, and on each thread.
struct Needs {
    kept: usize,
    opening: usize,
    thread: usize,
}

impl Root {
    /// The cycle bound holds for both moves (Walter, Dias and Meidanis, 1998).
    fn of(reading: &Reading, moves: Moves) -> (Self, LowerBound) {
        let unsigned = || CycleGraph::of(Ring::of(&reading.items));
        if !moves.has_reversals() {
            let graph = unsigned();
            let lower = LowerBound::cycles(&graph.cycles);
            return (Self::Unsigned(graph), lower);
        }
        let graph = BreakpointGraph::of(reading.signed_ring());
        let lower = LowerBound::cycles(&graph.cycles);
        match graph.ring.has_twist() {
            true => (Self::Twisted(graph), lower),
            false => (Self::Untwisted(unsigned(), graph), lower),
        }
    }

    /// A graph is kept with its first moves and the best.
    fn needs(&self, items: usize) -> Needs {
        let signed = |size| BreakpointGraph::bytes_for(size) + 2 * size * size_of::<SignedCut>();
        let unsigned = |graph: &CycleGraph, more: usize| Needs {
            kept: graph.bytes() + more,
            opening: opening::bytes_for(items, graph.len()).saturating_sub(graph.bytes()),
            thread: NeighbourhoodSearch::bytes_for(items, graph.len()),
        };
        match self {
            Self::Unsigned(graph) => unsigned(graph, 2 * graph.len() * size_of::<Cut>()),
            Self::Untwisted(graph, _) => unsigned(graph, signed(graph.len())),
            Self::Twisted(graph) => {
                let thread = descent::bytes_for(graph.len());
                let opening = thread.max(opening::bytes_for(graph.len(), graph.len()));
                Needs { kept: signed(graph.len()), opening, thread }
            }
        }
    }
}

impl<'a> Opened<'a> {
    fn new(subproblem: Subproblem<'a>, root: &'a Root, context: &mut Context) -> Result<Self> {
        let mut first = Vec::new();
        match root {
            Root::Unsigned(graph) | Root::Untwisted(graph, _) => {
                let lower;
                (lower, first) = opening::opening(subproblem.items(), graph, context);
                if let Root::Unsigned(_) = root {
                    subproblem.raise(lower);
                }
                subproblem.offer(NamedMoves::Transpositions(first.clone()));
            }
            Root::Twisted(graph) => {
                let (mut moves, rest) = descent::descend(graph, 0, context)?;
                moves.extend(descent::transpose(&rest.ring, context));
                subproblem.offer(NamedMoves::Signed(moves));
            }
        }
        if let Root::Untwisted(_, graph) | Root::Twisted(graph) = root {
            context.meter.allow(u64::MAX);
            let cycles = LowerBound::cycles(&graph.cycles);
            let hurdles =
                cycles.with_hurdles(mixed::exact::count_hurdles(graph, context).unwrap_or(0));
            subproblem.raise(hurdles.or(cycles.with_locked_cycles(locked_cycles(graph))));
            subproblem.raise(cycles.with_strands(strand_slack(graph)));
        }
        Ok(Self { subproblem, root, first, pockets: None })
    }

    /// Each method in turn. One that runs out of work or memory only ends its own.
    fn turn(&self, search: &mut Option<NeighbourhoodSearch<'a>>, work: u64, context: &mut Context) {
        let Self { subproblem, root, .. } = *self;
        let mut run = |technique: Technique, method: &mut dyn FnMut(&mut Context) -> Result| {
            if technique.is_on() && subproblem.is_open(context.meter.budget()) {
                let before = context.meter.spent();
                context.meter.allow(u64::MAX);
                let _ = method(context);
                subproblem.all.bounds.add_work(technique.name(), context.meter.spent() - before);
            }
        };
        if let Root::Unsigned(graph) = root {
            let pockets = self.pockets.as_deref().unwrap_or_default();
            run(Technique::LooseParts, &mut |context| {
                subproblem.raise(exact::loose_bound(context, graph, pockets, work / 4));
                Ok(())
            });
        }
        match root {
            Root::Unsigned(graph) | Root::Untwisted(graph, _) => {
                let own = search.get_or_insert_with(|| NeighbourhoodSearch::new(subproblem, graph));
                run(Technique::Beam, &mut |context| {
                    transpositions::search_widely(subproblem, graph, own, work, context)
                });
                run(Technique::Neighbourhoods, &mut |it| own.improve(&self.first, 2 * work, it));
            }
            Root::Twisted(graph) => run(Technique::Beam, &mut |context| {
                mixed::search_widely(subproblem, graph, work, context)
            }),
        }
        run(Technique::Exact, &mut |context| match root {
            Root::Unsigned(graph) => {
                transpositions::search_exactly(subproblem, graph, work, context)
            }
            Root::Untwisted(_, graph) | Root::Twisted(graph) => {
                mixed::search_exactly(subproblem, graph, work, context)
            }
        });
    }
}
