//! Each method as something that takes turns: what it tries next, and what it adds to the bounds.

use state_space::{Meter, Stop};

use crate::ghosts::bounds::Bounds;
use crate::ghosts::crowd::Crowd;
use crate::ghosts::lacam::{Lacam, Progress};
use crate::ghosts::negotiation::Negotiation;
use crate::ghosts::plan::Plan;
use crate::ghosts::routing::K;
use crate::ghosts::{Reason, bottleneck, subset};
use crate::random::Random;

/// The most agents for which a joint search of all has a chance.
const JOINT_AGENTS: usize = 12;

/// What a method expects of more turns.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::ghosts) enum Prospect {
    Good,
    Poor,
    Done,
}

pub(in crate::ghosts) trait Method: Send {
    /// Does about `work` steps, or more where it cannot pause.
    fn turn(&mut self, work: u64, bounds: &Bounds, meter: &mut Meter) -> Result<Prospect, Stop>;
}

/// The methods for the thread of that number.
pub(super) fn all<'a>(crowd: &'a Crowd, thread: u64) -> Vec<Box<dyn Method + 'a>> {
    let random = |method| {
        Random::stream(thread + 100 * crate::ghosts::routing::knob("SEED", 0) as u64, method)
    };
    let mut methods: Vec<Box<dyn Method>> = vec![
        Box::new(AnyPlan::new(crowd, random(0))),
        Box::new(MeetBound::new(crowd, random(1))),
        Box::new(Shorten::new(crowd, random(2))),
    ];
    if thread == 0 && crowd.len() <= JOINT_AGENTS {
        methods.push(Box::new(Exhaust::new(crowd)));
    }
    methods
}

/// LaCAM, until there is a plan.
pub(in crate::ghosts) struct AnyPlan<'a> {
    crowd: &'a Crowd<'a>,
    random: Random,
    search: Option<Lacam<'a>>,
}

impl<'a> AnyPlan<'a> {
    pub(in crate::ghosts) fn new(crowd: &'a Crowd, random: Random) -> Self {
        Self { crowd, random, search: None }
    }
}

impl Method for AnyPlan<'_> {
    fn turn(&mut self, work: u64, bounds: &Bounds, meter: &mut Meter) -> Result<Prospect, Stop> {
        if bounds.best().is_some() {
            return Ok(Prospect::Done);
        }
        let (search, work) = match &mut self.search {
            Some(search) => (search, work),
            // It seldom takes more than this, and no other method is quicker.
            None => (
                self.search.insert(Lacam::new(self.crowd, self.random.clone(), meter.budget())?),
                work.max(8 * (self.crowd.len() * bounds.lower()) as u64),
            ),
        };
        match search.advance(work, meter)? {
            Progress::Searching => return Ok(Prospect::Good),
            Progress::Found(plan) => bounds.offer(plan),
            Progress::Exhausted => {
                bounds.refute(Reason::exhausted(self.crowd.instance, &self.crowd.everyone()));
            }
        }
        Ok(Prospect::Done)
    }
}

/// The joint search of all agents, started again with ever more work.
pub(in crate::ghosts) struct Exhaust<'a> {
    crowd: &'a Crowd<'a>,
    work: u64,
}

impl<'a> Exhaust<'a> {
    pub(in crate::ghosts) fn new(crowd: &'a Crowd) -> Self {
        Self { crowd, work: 0 }
    }
}

impl Method for Exhaust<'_> {
    fn turn(&mut self, work: u64, bounds: &Bounds, meter: &mut Meter) -> Result<Prospect, Stop> {
        self.work = work.max(self.work.saturating_mul(4));
        let paths = subset::solve(self.crowd, &self.crowd.everyone(), self.work, bounds, meter)?;
        if let Some(paths) = paths {
            bounds.offer(Plan::new(paths.into_iter(), bounds.lower(), meter.budget())?);
        }
        Ok(Prospect::Good)
    }
}

/// A negotiation that stops now and then to untie its knots, which may prove it hopeless.
struct Attempt<'a> {
    negotiation: Negotiation<'a>,
    /// The work of negotiation after which the knots are next looked at.
    next_look: u64,
}

impl<'a> Attempt<'a> {
    fn new(
        crowd: &'a Crowd,
        deadline: usize,
        warm: bool,
        random: &mut Random,
        bounds: &Bounds,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let (best, random) = (bounds.best().filter(|_| warm), Random::new(random.bits()));
        let negotiation = Negotiation::new(crowd, deadline, best.as_deref(), random, meter)?;
        Ok(Self { next_look: 4 * negotiation.work(), negotiation })
    }

    fn advance(
        &mut self,
        crowd: &Crowd,
        work: u64,
        bounds: &Bounds,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let negotiation = &mut self.negotiation;
        if let Some(plan) = negotiation.advance(work, meter)? {
            if K.v > 0 {
                eprintln!(
                    "   met {} work {} rounds {}",
                    negotiation.deadline(),
                    negotiation.work(),
                    negotiation.round()
                );
            }
            bounds.offer(plan);
        } else if negotiation.work() >= self.next_look {
            self.next_look = 2 * negotiation.work();
            if !negotiation.has_stalled(2) {
                negotiation.take_quarrels();
                return Ok(());
            }
            if let Some(door) = negotiation.most_contested() {
                bounds.raise(bottleneck::bound(crowd, door, meter)?);
            }
            let work = negotiation.work() / 8;
            let untied = subset::untie_knots(crowd, negotiation, work, bounds, meter)?;
            if bounds.lower() <= negotiation.deadline() {
                untied
                    .iter()
                    .try_for_each(|(agent, path)| negotiation.impose(*agent, path, meter))?;
            }
        }
        Ok(())
    }
}

/// Negotiation at the lower bound, where a plan is optimal.
pub(in crate::ghosts) struct MeetBound<'a> {
    crowd: &'a Crowd<'a>,
    random: Random,
    attempt: Option<Attempt<'a>>,
}

impl<'a> MeetBound<'a> {
    pub(in crate::ghosts) fn new(crowd: &'a Crowd, random: Random) -> Self {
        Self { crowd, random, attempt: None }
    }
}

impl Method for MeetBound<'_> {
    fn turn(&mut self, work: u64, bounds: &Bounds, meter: &mut Meter) -> Result<Prospect, Stop> {
        let lower = bounds.lower();
        self.attempt.take_if(|attempt| attempt.negotiation.deadline() < lower);
        let attempt = match &mut self.attempt {
            Some(attempt) => attempt,
            None => self.attempt.insert(Attempt::new(
                self.crowd,
                lower,
                true,
                &mut self.random,
                bounds,
                meter,
            )?),
        };
        attempt.advance(self.crowd, work, bounds, meter)?;
        Ok(if attempt.negotiation.has_stalled(3) { Prospect::Poor } else { Prospect::Good })
    }
}

/// Negotiation at deadlines between the bounds.
pub(in crate::ghosts) struct Shorten<'a> {
    crowd: &'a Crowd<'a>,
    random: Random,
    attempt: Option<Attempt<'a>>,
    missed: usize,
    patience: u64,
}

impl<'a> Shorten<'a> {
    pub(in crate::ghosts) fn new(crowd: &'a Crowd, random: Random) -> Self {
        Self { crowd, random, attempt: None, missed: 0, patience: 3 }
    }
}

impl Method for Shorten<'_> {
    fn turn(&mut self, work: u64, bounds: &Bounds, meter: &mut Meter) -> Result<Prospect, Stop> {
        let open = bounds.open();
        self.attempt.take_if(|attempt| !open.contains(&(attempt.negotiation.deadline() as u64)));
        let attempt = match &mut self.attempt {
            Some(attempt) => attempt,
            None => {
                let floor = self.missed.max(open.start as usize);
                let ceiling = open.end.min(3 * floor as u64 + 1) as usize;
                let deadline = ceiling
                    .saturating_sub((ceiling.saturating_sub(floor) / 3).max(1))
                    .max(open.start as usize);
                let warm = match K.a {
                    0 => true,
                    1 => false,
                    _ => self.random.below(2) == 0,
                };
                self.attempt.insert(Attempt::new(
                    self.crowd,
                    deadline,
                    warm,
                    &mut self.random,
                    bounds,
                    meter,
                )?)
            }
        };
        attempt.advance(self.crowd, work, bounds, meter)?;
        let n = &attempt.negotiation;
        if n.has_stalled(self.patience + K.b as u64) && n.round() > 64 {
            if K.v > 0 {
                eprintln!(
                    "   missed {} fewest {} work {} rounds {}",
                    n.deadline(),
                    n.fewest(),
                    n.work(),
                    n.round()
                );
            }
            self.missed = n.deadline();
            self.attempt = None;
        }
        Ok(Prospect::Good)
    }
}
