//! A pattern database (Culberson and Schaeffer, 1998): from any two cells, how much more two agents
//! cost together than each alone.

use state_space::{Bfs, BudgetedVec, Meter, Stop};

use crate::ghosts::model::crowd::Crowd;

pub(super) struct DelayDatabase {
    delays: BudgetedVec<u16>,
    cells: usize,
}

impl DelayDatabase {
    /// The delay of two cells from which the agents cannot both reach their goals.
    pub(super) const UNSOLVABLE: u16 = u16::MAX;

    /// Works back from the moment at which the first of the two arrives for good. After it the
    /// other walks alone and keeps off that goal. Before it each step costs 2, and can be reversed.
    pub(super) fn new(crowd: &Crowd, agents: [usize; 2], meter: &mut Meter) -> Result<Self, Stop> {
        let (graph, rules, budget) = (crowd.graph, crowd.instance.rules(), meter.budget());
        let (cells, goals) = (graph.cell_count(), agents.map(|agent| graph.goals()[agent]));
        let mut table =
            Self { delays: BudgetedVec::filled(budget, cells * cells, Self::UNSOLVABLE)?, cells };

        let (mut endings, mut bfs) = (Vec::new(), Bfs::default());
        for last in [0, 1] {
            let layers = graph.flood(&[goals[last]], &[goals[1 - last]], &mut bfs, meter)?;
            for (cost, layer) in layers.iter().enumerate() {
                let ending = |&cell| if last == 0 { [cell, goals[1]] } else { [goals[0], cell] };
                endings.extend(layer.iter().map(|cell| (cost, ending(cell))));
            }
        }
        endings.sort_unstable();

        // Costs come off both lists in rising order, so each pair of cells is met first at its own.
        let (mut endings, mut queue) = (endings.into_iter().peekable(), BudgetedVec::new(budget));
        let mut head = 0;
        loop {
            let next =
                queue.get(head).map(|&(cost, pair): &(u32, [u32; 2])| (cost as usize + 2, pair));
            if let Some((cost, pair)) =
                endings.next_if(|ending| next.is_none_or(|it| ending.0 <= it.0))
            {
                table.enter(crowd, agents, pair, cost, &mut queue)?;
                continue;
            }
            let Some((cost, [one, other])) = next else { return Ok(table) };
            head += 1;
            meter.spend(1)?;
            let steps = |from| {
                graph.neighbours(from).iter().copied().chain([from]).map(move |to| [from, to])
            };
            for ours in steps(one) {
                for theirs in steps(other).filter(|&theirs| !rules.collide(ours, theirs)) {
                    table.enter(crowd, agents, [ours[1], theirs[1]], cost, &mut queue)?;
                }
            }
        }
    }

    #[inline]
    pub(super) fn delay(&self, pair: [u32; 2]) -> u16 {
        self.delays[self.index(pair)]
    }

    #[inline]
    fn enter(
        &mut self,
        crowd: &Crowd,
        agents: [usize; 2],
        pair: [u32; 2],
        cost: usize,
        queue: &mut BudgetedVec<(u32, [u32; 2])>,
    ) -> Result<(), Stop> {
        let index = self.index(pair);
        if self.delays[index] != Self::UNSOLVABLE {
            return Ok(());
        }
        let alone = crowd.distance(agents[0], pair[0]) + crowd.distance(agents[1], pair[1]);
        self.delays[index] = (cost - alone).min(usize::from(Self::UNSOLVABLE - 1)) as u16;
        queue.push((cost as u32, pair))
    }

    #[inline]
    fn index(&self, [one, other]: [u32; 2]) -> usize {
        one as usize * self.cells + other as usize
    }
}
