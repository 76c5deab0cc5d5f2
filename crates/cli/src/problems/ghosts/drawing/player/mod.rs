//! The script that turns the picture into a player, wherever scripts run.

use std::fmt::{self, Display, Formatter};

use solvers::ghosts::Breach;

use super::agents::Agents;
use super::timeline::{REST, Timeline};

/// These share one scope, and each builds on those before it.
const SCRIPT: &str = concat!(
    concat!("const PAGE = `", include_str!("player.html"), "`;\n"),
    include_str!("plan.js"),
    include_str!("page.js"),
    include_str!("view.js"),
    include_str!("scene.js"),
    include_str!("playback.js"),
    include_str!("input.js"),
);

/// What the script cannot read off the picture, as attributes of the map.
pub(super) fn facts(agents: &Agents, breach: Option<&Breach>) -> impl Display {
    let Timeline { steps, pace } = agents.motion.timeline;
    let (across, down) = agents.motion.ground.size();
    let (fitting_radius, least_pixels) = agents.radii();
    let facts = [
        ("steps", steps as f64),
        ("pace", pace),
        ("rest", REST),
        ("breach", breach.map_or(-1.0, |breach| breach.time as f64)),
        ("width", (100.0 * across).round()),
        ("height", (100.0 * down).round()),
        ("radius", agents.radius()),
        ("fitting-radius", fitting_radius),
        ("least-pixels", least_pixels),
        ("labelled", agents.is_labelled().into()),
    ];
    fmt::from_fn(move |f| {
        facts.iter().try_for_each(|(name, it)| write!(f, r#" data-{name}="{it}""#))
    })
}

pub(super) fn embed(f: &mut Formatter) -> fmt::Result {
    writeln!(f, "<style><![CDATA[\n{}]]></style>", include_str!("player.css"))?;
    writeln!(f, "<script><![CDATA[{{\n{SCRIPT}}}]]></script>")
}
