//! The checker against the oracle: it confirms the solver's certificates, and no false bound.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use grid_core::{Grid, Legend};
use rstest::rstest;
use serde_json::{Value, json};
use state_space::{Budget, Stop};

use super::{Certified, CheckError};
use crate::ghosts::Objective::{self, Makespan, SumOfCosts};
use crate::ghosts::Technique::{Bottlenecks, BranchAndPrice, Lacam, Sat};
use crate::ghosts::certificate::{Argument, Case, STEP_PRICE};
use crate::ghosts::schedule::tests::run_alone;
use crate::ghosts::tests::small::{self, MOTIONS};
use crate::ghosts::tests::{oracle, scattered, with_crowd};
use crate::ghosts::witness::Witness;
use crate::ghosts::{Certificate, Ghosts, Instance, Rules};
use crate::testing::scale;
use crate::{Problem, Random};

const ANONYMOUS: Rules = Rules::DEFAULT.with_anonymous(true);

const SETTINGS: [(Objective, Rules); 5] = [
    (Makespan, MOTIONS[0]),
    (Makespan, MOTIONS[1]),
    (Makespan, ANONYMOUS),
    (SumOfCosts, MOTIONS[0]),
    (SumOfCosts, MOTIONS[1]),
];

/// An instance, and the most that is true of it.
type Known = (Instance, Certified);

fn known(instance: Instance, optimum: Option<u64>) -> Known {
    (instance.with_certificate(true), optimum.map_or(Certified::Unsolvable, Certified::Bound))
}

fn by_oracle(instance: Instance) -> Known {
    let optimum = oracle::optimum(&instance);
    known(instance, optimum)
}

/// The same maps and agents for each of the [`SETTINGS`].
static CASES: LazyLock<[Vec<Known>; 5]> = LazyLock::new(|| {
    SETTINGS.map(|(objective, rules)| {
        let motion = if rules == ANONYMOUS { MOTIONS[0] } else { rules };
        let case = |(instance, optimum): &(Instance, Option<u64>)| match rules {
            ANONYMOUS => by_oracle(instance.clone().with_rules(rules).unwrap()),
            _ => known(instance.clone(), *optimum),
        };
        small::cases(objective, motion).iter().map(case).collect()
    })
});

fn solver_certificate(instance: &Instance) -> Certificate {
    let outcome = Ghosts::default().solve(instance, &Budget::unlimited());
    Certificate::of(&outcome).unwrap().clone()
}

/// Those of the solver and of each prover alone, with the setting and the case that they are for.
static CERTIFICATES: LazyLock<Vec<(usize, usize, Certificate)>> = LazyLock::new(|| {
    let mut all = Vec::new();
    for (setting, cases) in CASES.iter().enumerate() {
        for (case, (instance, _)) in cases.iter().enumerate().take(scale(120, 1500)) {
            all.push((setting, case, solver_certificate(instance)));
            let provers = match SETTINGS[setting] {
                (_, ANONYMOUS) => &[][..],
                (SumOfCosts, _) => &[BranchAndPrice, Sat],
                _ => &[Bottlenecks, Sat],
            };
            for &prover in provers {
                with_crowd(instance, |crowd, bounds| {
                    if (prover, crowd.objective) == (Sat, SumOfCosts) {
                        run_alone(Lacam, crowd, 5000, bounds);
                    }
                    run_alone(prover, crowd, 30_000, bounds);
                    let own =
                        |proof: state_space::Proof| proof.witness::<Witness>()?.certificate.clone();
                    all.extend(bounds.proof().and_then(own).map(|it| (setting, case, it)));
                });
            }
        }
    }
    all
});

/// Whether the checker refuses it. If not, it must confirm no more than is true.
fn is_refused(certificate: &Certificate, (instance, truth): &Known) -> bool {
    let budget = Budget::unlimited().with_work(1 << 16).with_memory(1 << 24);
    let checked = certificate.check(instance, &budget);
    assert!(!checked.as_ref().is_ok_and(|it| it > truth), "{certificate:?} on {instance:?}");
    matches!(checked, Err(CheckError::Invalid(_)))
}

fn of(argument: Argument) -> Certificate {
    Certificate { version: 1, argument }
}

#[rstest]
fn every_small_crowded_instance_is_certified(#[values(0, 1, 2, 3, 4)] setting: usize) {
    for (instance, truth) in &CASES[setting] {
        let saved = serde_json::to_string(&solver_certificate(instance)).unwrap();
        let certificate: Certificate = serde_json::from_str(&saved).unwrap();
        assert_eq!(certificate.check(instance, &Budget::unlimited()), Ok(*truth), "{instance:?}");
    }
}

#[rstest]
fn a_bound_that_a_limit_leaves_is_certified(#[values(0, 1, 2, 3, 4)] setting: usize) {
    let (objective, rules) = SETTINGS[setting];
    for seed in 0..scale(8, 100) {
        let instance = scattered(seed, (14, 14), 25, 30).with_certificate(true);
        let instance = instance.with_objective(objective).unwrap().with_rules(rules).unwrap();
        let budget = Budget::unlimited().with_work(10 << (2 * (seed % 8)));
        let outcome = Ghosts::default().solve(&instance, &budget);
        let checked = Certificate::of(&outcome).unwrap().check(&instance, &Budget::unlimited());
        let said = crate::Findings::of::<Ghosts>(&instance, outcome).lower;
        assert!(checked.unwrap() >= Certified::Bound(said), "seed {seed}");
    }
}

#[test]
fn none_is_kept_unless_it_is_asked_for() {
    let outcome = Ghosts::default().solve(&oracle::drawn(&["a.A"]), &Budget::unlimited());
    assert_eq!(Certificate::of(&outcome), None);
}

#[test]
fn the_provers_make_every_kind() {
    let text = String::from_iter(CERTIFICATES.iter().map(|it| json!(it.2).to_string()));
    let keys: BTreeSet<_> = text.split('"').collect();
    let kinds = "flow door corridor order search refutation delays tolls cell edge goal tubes \
        arrives_by leaf";
    assert_eq!(Vec::from_iter(kinds.split(' ').filter(|kind| !keys.contains(kind))), [""; 0]);
}

/// Every number and every list.
fn places(value: &Value, path: String, found: &mut Vec<String>) {
    match value {
        Value::Object(fields) => {
            fields.iter().for_each(|(key, it)| places(it, format!("{path}/{key}"), found))
        }
        Value::Array(items) => {
            items.iter().enumerate().for_each(|(at, it)| places(it, format!("{path}/{at}"), found));
            found.push(path);
        }
        _ => found.push(path),
    }
}

fn damage(value: &mut Value, random: &mut Random) {
    match value {
        Value::Array(items) if items.is_empty() => {}
        Value::Array(items) => {
            let [one, other] = [(); 2].map(|()| random.below(items.len()));
            match random.below(3) {
                0 => drop(items.remove(one)),
                1 => items.push(items[one].clone()),
                _ => items.swap(one, other),
            }
        }
        _ => {
            let old = value.as_i64().unwrap_or(3).clamp(-1 << 40, 1 << 40);
            let near = [old + 1, old - 1, -old, 0, 2 * old, i32::MIN.into(), u32::MAX.into()];
            *value = near
                .get(random.below(9))
                .map_or([json!(u64::MAX), Value::Null][random.below(2)].clone(), |it| json!(it));
        }
    }
}

#[test]
fn no_damaged_certificate_confirms_a_false_bound() {
    let mut random = Random::new(1);
    let mut refused = 0;
    for (setting, case, certificate) in CERTIFICATES.iter() {
        let case = &CASES[*setting][*case];
        let (mut whole, mut spots) = (json!(certificate), Vec::new());
        places(&whole, String::new(), &mut spots);
        // With a claim that is just too high, whatever is confirmed is false.
        if let Certified::Bound(optimum) = case.1 {
            for (end, claim) in [("/deadline", optimum), ("/bound", optimum + 1)] {
                let claims = spots.iter().filter(|spot| spot.ends_with(end));
                claims.for_each(|spot| *whole.pointer_mut(spot).unwrap() = claim.into());
            }
        }
        for damages in [0, 1, 1, 1, 1, 2, 2, 3, 5] {
            let mut damaged = whole.clone();
            for _ in 0..damages {
                let spot = damaged.pointer_mut(&spots[random.below(spots.len())]);
                spot.into_iter().for_each(|value| damage(value, &mut random));
            }
            if let Ok(damaged) = serde_json::from_value(damaged) {
                refused += usize::from(is_refused(&damaged, case));
            }
        }
    }
    assert!(refused > 3 * CERTIFICATES.len(), "{refused} of {}", CERTIFICATES.len());
}

#[test]
fn none_that_is_moved_to_an_easier_instance_confirms_a_false_bound() {
    let mut refused = 0;
    for (setting, case, certificate) in CERTIFICATES.iter() {
        let others = CASES.iter().map(|cases| &cases[*case]).chain([&CASES[*setting][case + 1]]);
        refused += others.filter(|other| is_refused(certificate, other)).count();
        let instance = &CASES[*setting][*case].0;
        let grid = instance.grid();
        let walls = Vec::from_iter(grid.positions().filter(|&at| !grid.is_open(at)));
        if let Some(&opened) = walls.get(case % walls.len().max(1)) {
            let square = |at| if at == opened || grid.is_open(at) { '.' } else { '#' };
            let grid = Grid::from_fn(grid.width(), grid.height(), &Legend::new("#", "."), square);
            let ends = instance.starts().iter().copied().zip(instance.goals().iter().copied());
            let easier = Instance::new(grid.unwrap(), ends).unwrap().with_settings_of(instance);
            refused += usize::from(is_refused(certificate, &by_oracle(easier)));
        }
    }
    assert!(refused > CERTIFICATES.len(), "{refused} of {}", CERTIFICATES.len());
}

#[test]
fn no_price_can_be_raised_to_make_up_a_false_bound() {
    let mut forged = 0;
    for (setting, case, certificate) in CERTIFICATES.iter() {
        let case @ (instance, truth) = &CASES[*setting][*case];
        let Argument::Tolls { bound, rows, cases } = &certificate.argument else { continue };
        for agent in (0..instance.agent_count()).filter(|_| *truth == Certified::Bound(*bound)) {
            let mut cases = cases.clone();
            for case in &mut cases {
                let Case::Leaf { prices, .. } = case else { continue };
                prices.iter_mut().filter(|it| it.0 == agent).for_each(|it| it.1 += STEP_PRICE);
            }
            let argument = Argument::Tolls { bound: bound + 1, rows: rows.clone(), cases };
            forged += usize::from(is_refused(&of(argument), case));
        }
    }
    assert!(forged > 100, "{forged}");
}

#[test]
fn no_door_corridor_order_or_cut_rules_out_the_optimum() {
    let mut random = Random::new(2);
    for case @ (instance, truth) in CASES.iter().flatten() {
        let Certified::Bound(optimum) = *truth else { continue };
        let (deadline, cells) = (optimum as u32, instance.grid().cell_count());
        for _ in 0..10 {
            let mut agents = Vec::from_iter(0..instance.agent_count());
            random.shuffle(&mut agents);
            agents.truncate(1 + random.below(agents.len()));
            let [mouth, inside] = [(); 2].map(|()| instance.square(random.below(cells) as u32));
            let cut = [mouth, inside].map(|it| (random.below(1 + deadline as usize) as u32, it));
            let some = 1 + random.below(2);
            for argument in [
                Argument::Corridor { deadline, mouth, inside },
                Argument::Door {
                    deadline,
                    agents: agents.clone(),
                    cells: [mouth, inside][..some].into(),
                },
                Argument::Flow {
                    deadline: Some(deadline),
                    agents: agents.clone(),
                    cut: cut[..some].into(),
                },
                Argument::Order { agents },
            ] {
                assert!(is_refused(&of(argument), case));
            }
        }
    }
}

#[rstest]
fn a_search_confirms_the_optimum_and_no_more(#[values(0, 1, 3, 4)] setting: usize) {
    for case @ (instance, truth) in &CASES[setting] {
        let everyone = Vec::from_iter(0..instance.agent_count());
        let bound = if let Certified::Bound(bound) = *truth { Some(bound) } else { None };
        let checked = of(Argument::search(&everyone, bound)).check(instance, &Budget::unlimited());
        assert_eq!(checked, Ok(*truth), "{instance:?}");
        for more in [bound.map(|bound| bound + 1), None].into_iter().filter(|_| bound.is_some()) {
            let checked =
                of(Argument::search(&everyone, more)).check(instance, &Budget::unlimited());
            assert!(matches!(checked, Err(CheckError::Invalid(_))), "{case:?}");
        }
    }
}

/// Two agents that cross in the middle of a room, with a sum of costs of 5.
fn room() -> Instance {
    oracle::drawn(&[".b..", "a.A.", ".B.."]).with_objective(SumOfCosts).unwrap()
}

const LEAF: &str = r#"{"leaf": {"tolls": [[0, 4096]], "prices": [[0, 12288], [1, 12288]]}}"#;
const AVOIDS: &str = r#"{"leaf": {"tolls": [], "prices": [[0, 12288]]}}"#;
const YIELDS: &str = r#"{"leaf": {"tolls": [], "prices": [[1, 12288]]}}"#;
const MIDDLE: &str = r#"{"cell": [0, [1, 1]]}"#;

fn tubes(ones: &str, others: &str) -> String {
    format!(r#"{{"tubes": {{"agents": [0, 1], "stays": [[{ones}], [{others}]]}}}}"#)
}

#[rstest]
#[case(MIDDLE, LEAF, "")]
#[case(&tubes("[[1, 1], 1, 1]", "[[1, 1], 1, 1]"), LEAF, "")]
#[case(&tubes("[[0, 1], 0, 0], [[1, 1], 1, 1]", "[[1, 0], 0, 0], [[1, 1], 1, 1]"), LEAF, "")]
#[case(r#"{"cell": [1, [1, 1]]}"#, LEAF, "case 0: agent 0 has a path that costs less than 12288")]
#[case(r#"{"cell": [0, [4, 1]]}"#, LEAF, "row 0: (4, 1) is not an open cell")]
#[case(r#"{"edge": [0, [1, 1], [1, 1]]}"#, LEAF, "row 0: an edge has two ends")]
#[case(r#"{"goal": {"owner": 1, "passer": 1, "time": 2}}"#, LEAF, "row 0: agent 1 is named twice")]
#[case(
    &tubes("[[0, 1], 0, 0], [[1, 1], 1, 1], [[2, 1], 2, 2]", "[[1, 0], 0, 1], [[1, 1], 1, 2]"),
    LEAF,
    "case 0: agent 0 has a path that costs less than 12288"
)]
#[case(&tubes("[[1, 1], 1, 0]", ""), LEAF, "row 0: a stay ends before it begins")]
#[case(&tubes("", "[[1, 3], 1, 1]"), LEAF, "row 0: (1, 3) is not an open cell")]
#[case(MIDDLE, r#"{"leaf": {"tolls": [[1, 1]], "prices": []}}"#, "case 0: there is no row 1")]
#[case(MIDDLE, &format!(r#"{{"arrives_by": [0, 2]}}, {LEAF}"#), "the cases do not cover all plans")]
#[case(MIDDLE, &format!(r#"{{"is_on": [0, 1, [1, 1]]}}, {AVOIDS}, {YIELDS}"#), "")]
#[case(MIDDLE, &format!(r#"{{"is_on": [0, 1, [1, 1]]}}, {YIELDS}, {AVOIDS}"#), "case 1: agent 1 has a path that costs less than 12288")]
#[case(MIDDLE, &format!(r#"{{"is_on": [0, 1, [1, 1]]}}, {AVOIDS}, {AVOIDS}"#), "case 2: agent 0 has a path that costs less than 12288")]
#[case(MIDDLE, r#"{"is_on": [2, 1, [1, 1]]}"#, "case 0: there is no agent 2")]
#[case(MIDDLE, &format!("{LEAF}, {LEAF}"), "the cases go on after they cover all plans")]
fn tolls_hold_or_the_failing_step_is_named(
    #[case] row: &str,
    #[case] cases: &str,
    #[case] step: &str,
) {
    let text = format!(r#"{{"tolls": {{"bound": 5, "rows": [{row}], "cases": [{cases}]}}}}"#);
    let checked = of(serde_json::from_str(&text).unwrap()).check(&room(), &Budget::unlimited());
    let expected = if step.is_empty() { Ok(Certified::Bound(5)) } else { Err(step.to_owned()) };
    assert_eq!(checked.map_err(|error| error.to_string()), expected);
}

#[rstest]
#[case(5, 2, "0, 1", "")]
#[case(5, 3, "1, 0", "")]
#[case(6, 2, "0, 1", "a plan that costs less than 6 can miss the deadline")]
#[case(6, 3, "0, 1", "the clauses end in no contradiction")]
#[case(4, 2, "0, 1", "the bound is not above the distances")]
#[case(5, 2, "0", "an agent is left out")]
fn delays_hold_or_the_failing_step_is_named(
    #[case] bound: u64,
    #[case] deadline: u32,
    #[case] agents: &str,
    #[case] step: &str,
) {
    let agents = serde_json::from_str(&format!("[{agents}]")).unwrap();
    let certificate = of(Argument::Delays { bound, deadline, agents, clauses: Vec::new() });
    let checked = certificate.check(&room(), &Budget::unlimited());
    let expected = if step.is_empty() { Ok(Certified::Bound(5)) } else { Err(step.to_owned()) };
    assert_eq!(checked.map_err(|error| error.to_string()), expected);
}

#[rstest]
#[case(json!({"refutation": {"deadline": 1_000_000_000, "agents": [0], "clauses": []}}))]
#[case(json!({"search": {"groups": [{"agents": Vec::from_iter(0..30), "bound": null}]}}))]
#[case(json!({"delays": {"bound": 1000, "deadline": 1_000_000_000,
    "agents": Vec::from_iter(0..30), "clauses": []}}))]
#[case(json!({"tolls": {"bound": u64::MAX, "cases": [], "rows": [
    {"tubes": {"agents": [0, 1], "stays": [[[[0, 0], 0, u32::MAX]], []]}}]}}))]
#[case(json!({"tolls": {"bound": u64::MAX, "rows": [], "cases": [
    {"arrives_by": [0, u32::MAX]}, {"leaf": {"tolls": [], "prices": [[0, u64::MAX]]}}]}}))]
fn an_endless_check_ends_at_a_limit(#[case] argument: Value) {
    let instance = scattered(1, (14, 14), 0, 30).with_objective(SumOfCosts).unwrap();
    let certificate = of(serde_json::from_value(argument).unwrap());
    let checked = certificate.check(&instance, &Budget::unlimited().with_work(100_000));
    assert_eq!(checked, Err(CheckError::Stopped(Stop::Work)));
}
