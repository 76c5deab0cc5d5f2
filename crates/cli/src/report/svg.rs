//! What every drawing has: its colours, its frame, and text that stays text.

use std::fmt::{self, Display, Write};
use std::path::Path;

use crate::io::stale;

/// The page and its ink, in the light scheme and in the dark. The ink is the `currentColor`, and a
/// viewer that knows no schemes shows the first.
const SCHEMES: [(&str, &str); 2] = [("#f7f8fd", DARK), (DARK, "#e8ebfa")];
/// What is written on one of the [`COLOURS`].
pub const DARK: &str = "#10142a";
/// Bright on a dark ground, and far apart for the colour-blind too, the first three most.
pub const COLOURS: [&str; 8] =
    ["#ff6b81", "#45d4f5", "#ffcb47", "#7ee08a", "#c39bff", "#ff9f5a", "#f5f7ff", "#ff9de2"];

/// What a drawing with no solution holds, for programs to find.
pub const UNSOLVED: &str = "<desc>solved=0</desc>";

/// The space round a picture, in pixels.
const MARGIN: f64 = 24.0;
/// The height of the band that holds the heading, margin included.
const HEADING: f64 = 56.0;

/// A whole file: the heading, and below it a body that is `width` by `height` pixels.
pub fn document<B: Display>(
    heading: &str,
    width: f64,
    height: f64,
    body: B,
) -> impl Display + use<B> {
    let heading_width = 9.0 * columns(heading) as f64;
    let page_width = (width.max(heading_width) + 2.0 * MARGIN).ceil();
    let page_height = (HEADING + height + MARGIN).ceil();
    let heading = Text(heading).to_string();
    let [(paper, ink), (dark_paper, dark_ink)] = SCHEMES;
    fmt::from_fn(move |f| {
        write!(
            f,
            r#"<svg xmlns="http://www.w3.org/2000/svg" class="fewest" width="{page_width}" height="{page_height}" viewBox="0 0 {page_width} {page_height}" role="img" color="{ink}" fill="currentColor" font-family="system-ui,'Segoe UI',Helvetica,Arial,sans-serif">
<title>{heading}</title>
<style>.fewest {{ color-scheme: light dark; --paper: {paper} }} @media (prefers-color-scheme: dark) {{ .fewest {{ color: {dark_ink}; --paper: {dark_paper} }} .fewest .paper {{ fill: {dark_paper} }} }}</style>
<rect class="paper" width="100%" height="100%" rx="14" fill="{paper}"/>
<text x="{MARGIN}" y="36" font-size="15" font-weight="600">{heading}</text>
<g transform="translate({MARGIN} {HEADING})">
{body}</g>
</svg>
"#
        )
    })
}

/// Keeps an older drawing at `path` from outliving a run that makes none.
pub fn outdate(path: Option<&Path>) {
    stale::expect(path, "<svg ", || {
        document("No solution to show", 0.0, 0.0, UNSOLVED).to_string()
    });
}

/// A length to a hundredth, which is finer than a screen shows.
pub fn short(length: f64) -> f64 {
    (length * 100.0).round() / 100.0
}

/// The width of a text in a fixed-width font. The scripts of East Asia, and emoji, take two columns.
pub fn columns(text: &str) -> usize {
    text.chars().map(|character| if character < '\u{2e80}' { 1 } else { 2 }).sum()
}

/// Words on lines of at most `width` columns, but for a word that is longer.
pub fn wrap(words: impl IntoIterator<Item = impl AsRef<str>>, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in words {
        let word = word.as_ref();
        match lines.last_mut().filter(|line| columns(line) + columns(word) < width) {
            Some(line) => line.extend([" ", word]),
            None => lines.push(word.into()),
        }
    }
    lines
}

/// Prints as XML character data, whatever it holds.
pub struct Text<'a>(pub &'a str);

impl Display for Text<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.chars().try_for_each(|character| match character {
            '&' => f.write_str("&amp;"),
            '<' => f.write_str("&lt;"),
            '>' => f.write_str("&gt;"),
            // XML has no way to write these.
            '\0'..='\u{1f}' | '\u{fffe}' | '\u{ffff}' => f.write_char(char::REPLACEMENT_CHARACTER),
            _ => f.write_char(character),
        })
    }
}

/// The values of every attribute of this name.
#[cfg(test)]
pub fn attributes<'a>(svg: &'a str, name: &str) -> Vec<&'a str> {
    svg.split(&format!(" {name}=\"")).skip(1).filter_map(|rest| rest.split('"').next()).collect()
}
