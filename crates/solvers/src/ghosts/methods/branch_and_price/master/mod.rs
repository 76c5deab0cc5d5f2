//! The master problem: each agent splits itself among its known paths, so that no row is
//! overloaded and the mean costs come to the least.

mod index;
mod multipliers;
mod trials;

use std::sync::Arc;

use state_space::{Budget, Meter, Reservation, Result};

use self::index::Index;
use super::row::{Decision, OVERHEAD, Row, UNIT};
use super::support::Route;
use crate::ghosts::model::Crowd;

/// The rounds for which a row with no price, and a column with no fraction, are kept.
const ROW_LIFE: u32 = 4;
const COLUMN_LIFE: u32 = 4;

/// One path of an agent.
pub(super) struct Column {
    pub path: Arc<[u32]>,
    /// The share of the agent that takes it.
    pub fraction: f64,
    /// The rounds since it last had a fraction above zero.
    idle: u32,
    /// Steps that a trial adds to its cost.
    bias: f64,
    /// The numbers of those that it uses, in rising order.
    rows: Vec<u32>,
}

impl Column {
    fn cost(&self) -> usize {
        self.path.len() - 1
    }

    fn bytes(&self) -> usize {
        let rows = self.rows.capacity() * size_of::<u32>();
        size_of::<Self>() + size_of_val(&*self.path) + rows + 2 * OVERHEAD
    }
}

struct Constraint {
    row: Row,
    /// In steps.
    price: f64,
    /// The rounds since it last had a price.
    idle: u32,
}

impl Constraint {
    /// With its place in the index, which may be half empty.
    const BYTES: usize = size_of::<Self>() + 2 * Index::BYTES_PER_ROW;

    fn whole_price(&self) -> u32 {
        (self.price * UNIT as f64 + 0.5) as u32
    }
}

pub(super) struct Master<'a> {
    crowd: &'a Crowd<'a>,
    /// For each agent.
    columns: Vec<Vec<Column>>,
    constraints: Vec<Constraint>,
    index: Index,
    memory: Reservation,
}

/// All that is needed to go on with a master problem later.
pub(super) struct Snapshot {
    rows: Vec<(Row, f32)>,
    columns: Vec<(u32, f32, Arc<[u32]>)>,
    _memory: Reservation,
}

impl Snapshot {
    pub fn empty(budget: &Budget) -> Result<Self> {
        Ok(Self { rows: Vec::new(), columns: Vec::new(), _memory: budget.reserve(0)? })
    }
}

impl<'a> Master<'a> {
    /// Goes on from `snapshot`, without the paths that `decisions` forbid.
    pub fn restore(
        crowd: &'a Crowd<'a>,
        snapshot: &Snapshot,
        decisions: &[Decision],
        meter: &mut Meter,
    ) -> Result<Self> {
        let constraint = |(row, price): (_, f32)| Constraint { row, price: price.into(), idle: 0 };
        let constraints: Vec<_> = snapshot.rows.iter().cloned().map(constraint).collect();
        let mut master = Self {
            crowd,
            columns: (0..crowd.len()).map(|_| Vec::new()).collect(),
            index: Index::new(crowd, &constraints, 0),
            constraints,
            memory: meter.budget().reserve(0)?,
        };
        master.count_memory()?;
        for (agent, fraction, path) in &snapshot.columns {
            let agent = *agent as usize;
            if decisions.iter().all(|decision| decision.allows(crowd, agent, path)) {
                master.add_column(agent, Arc::clone(path), (*fraction).into(), meter)?;
            }
        }
        Ok(master)
    }

    /// Its paths are counted in full, since it may outlive all that shares them.
    pub fn snapshot(&self, budget: &Budget) -> Result<Snapshot> {
        let rows = self.constraints.iter().map(|it| (it.row.clone(), it.price as f32));
        let columns = self.columns.iter().zip(0..).flat_map(|(columns, agent)| {
            columns.iter().map(move |it| (agent, it.fraction as f32, Arc::clone(&it.path)))
        });
        let (rows, columns): (Vec<_>, Vec<_>) = (rows.collect(), columns.collect());
        let shared = columns.iter().map(|(.., path)| size_of_val(&**path));
        let bytes = size_of_val(&*rows) + size_of_val(&*columns) + shared.sum::<usize>();
        Ok(Snapshot { rows, columns, _memory: budget.reserve(bytes)? })
    }

    pub fn columns(&self, agent: usize) -> &[Column] {
        &self.columns[agent]
    }

    /// All columns, in order of agent.
    pub fn routes(&self) -> impl Iterator<Item = Route<'_>> {
        self.columns.iter().enumerate().flat_map(|(agent, columns)| {
            columns.iter().map(move |Column { path, fraction, rows, .. }| Route {
                agent,
                path,
                fraction: *fraction,
                rows,
            })
        })
    }

    pub fn has(&self, row: &Row) -> bool {
        self.index.has(&self.constraints, row)
    }

    /// How many it has for two agents, the lower first.
    pub fn tube_cuts(&self, [one, other]: [usize; 2]) -> u32 {
        let rows =
            self.index.cuts[one].iter().map(|&number| &self.constraints[number as usize].row);
        rows.filter(|row| matches!(row, Row::Tubes(cut) if cut.tubes[1].agent == other)).count()
            as u32
    }

    /// Each row that has a price, with that in [`UNIT`]s.
    pub fn prices(&self) -> impl Iterator<Item = (&Row, u32)> {
        self.constraints
            .iter()
            .map(|it| (&it.row, it.whole_price()))
            .filter(|&(_, price)| price > 0)
    }

    /// Takes the prices off all rows but this one, if there is one, which gets a `price` in steps.
    pub fn price_only(&mut self, row: Option<Row>, price: f64, meter: &mut Meter) -> Result {
        self.add_rows(row.clone().filter(|row| !self.has(row)).as_slice(), meter)?;
        for it in &mut self.constraints {
            it.price = if Some(&it.row) == row.as_ref() { price } else { 0.0 };
        }
        Ok(())
    }

    /// The least that a known path of `agent` costs at those prices.
    pub fn least_price(&self, agent: usize) -> Option<u64> {
        let price = |column: &Column| {
            let toll = |&row: &u32| u64::from(self.constraints[row as usize].whole_price());
            let price = column.cost() as u64 * UNIT + column.rows.iter().map(toll).sum::<u64>();
            price.saturating_add_signed((column.bias * UNIT as f64) as i64)
        };
        self.columns[agent].iter().map(price).min()
    }

    pub fn add_column(
        &mut self,
        agent: usize,
        path: Arc<[u32]>,
        fraction: f64,
        meter: &mut Meter,
    ) -> Result {
        if self.columns[agent].iter().any(|column| column.path == path) {
            return Ok(());
        }
        let mut column = Column { path, fraction, idle: 0, bias: 0.0, rows: Vec::new() };
        self.index.add_rows(self.crowd, &self.constraints, agent, &mut column, meter)?;
        self.memory.resize(self.memory.bytes() + column.bytes())?;
        self.columns[agent].push(column);
        Ok(())
    }

    /// Adds rows that it does not have.
    pub fn add_rows(&mut self, rows: &[Row], meter: &mut Meter) -> Result {
        let old = self.constraints.len();
        self.constraints.extend(rows.iter().cloned().map(|row| Constraint {
            row,
            price: 0.0,
            idle: 0,
        }));
        let new = Index::new(self.crowd, &self.constraints, old);
        for (agent, columns) in self.columns.iter_mut().enumerate() {
            for column in columns {
                new.add_rows(self.crowd, &self.constraints, agent, column, meter)?;
            }
        }
        self.index.extend(&self.constraints, old);
        self.count_memory()
    }

    /// Drops the columns and rows that have been of no use for some rounds.
    pub fn age(&mut self) -> Result {
        let mut numbers = Vec::with_capacity(self.constraints.len());
        let mut kept = 0;
        self.constraints.retain_mut(|it| {
            it.idle = if it.price > 0.0 { 0 } else { it.idle + 1 };
            let stays = it.idle <= ROW_LIFE;
            numbers.push(stays.then_some(kept));
            kept += u32::from(stays);
            stays
        });
        let renumber = |row: &mut u32| numbers[*row as usize].map(|new| *row = new).is_some();
        for columns in &mut self.columns {
            columns.retain_mut(|column| {
                column.idle = if column.fraction > 0.0 { 0 } else { column.idle + 1 };
                column.rows.retain_mut(renumber);
                column.idle <= COLUMN_LIFE
            });
        }
        self.index = Index::new(self.crowd, &self.constraints, 0);
        self.count_memory()
    }

    fn count_memory(&mut self) -> Result {
        let columns: usize = self.columns.iter().flatten().map(Column::bytes).sum();
        self.memory.resize(self.constraints.len() * Constraint::BYTES + columns)
    }
}
