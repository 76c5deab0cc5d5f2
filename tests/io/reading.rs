//! Files as people save and type them give the answers of a clean file.

use rstest::rstest;

use crate::shell::Shell;

fn utf16(text: &str, order: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{}", text.replace('\n', "\r\n")).encode_utf16().flat_map(order).collect()
}

#[rstest]
#[case::crlf(|text: &str| text.replace('\n', "\r\n").into())]
#[case::cr(|text: &str| text.replace('\n', "\r").into())]
#[case::no_final_newline(|text: &str| text.trim_end().into())]
#[case::byte_order_mark(|text: &str| format!("\u{feff}{text}").into())]
#[case::utf16_le(|text: &str| utf16(text, u16::to_le_bytes))]
#[case::utf16_be(|text: &str| utf16(text, u16::to_be_bytes))]
#[case::ctrl_z(|text: &str| format!("{text}\u{1a}").into())]
#[case::empty_lines(|text: &str| format!("\n{}", text.replace('\n', "\n\n")).into())]
#[case::trailing_spaces(|text: &str| text.replace('\n', "  \n").into())]
#[case::no_break_spaces(|text: &str| text.replace(' ', "\u{a0}").into())]
fn any_file_may_be_saved_so(
    #[case] save: fn(&str) -> Vec<u8>,
    #[values(
        ("ghosts", "ghosts.in"),
        ("book", "book.in"),
        ("password", "password.in"),
        ("book --genomes", "genomes.txt"),
        ("book --list-genes --genomes", "mitochondria.gb"),
        ("ghosts --agents 9 --scen", "warehouse.scen"),
        ("ghosts --agents 9 --scen warehouse.scen --map", "warehouse.map")
    )]
    (command, file): (&str, &str),
) {
    let shell = Shell::new();
    shell.write("variant", save(&shell.read(file)));
    let answers = |file| shell.run(&format!("fewest {command} {file}")).settled();
    assert_eq!(answers("variant"), answers(file));
}

#[rstest]
fn text_round_the_cases_is_skipped_with_a_note(
    #[values("ghosts", "book", "password")] problem: &str,
    #[values(b"Sample Input 1", "样例输入 #1".as_bytes(), b"\xd1\xf9\xc0\xfd")] title: &[u8],
) {
    let shell = Shell::new();
    let clean = shell.read(&format!("{problem}.in"));
    let command = format!("fewest {problem}");
    let ran = shell.feed(&command, [title, b"\n", clean.as_bytes(), title, b"\n7\n"].concat());
    assert_eq!(ran.stderr.matches("note: ").count(), 2, "{ran}");
    assert_eq!(ran.settled(), shell.feed(&command, clean).settled());
}

#[rstest]
#[case("book", "3\n[3, 1, 2]\n", "Case 1: 1\n")]
#[case("book", "3\t{3；1，2} 2 2\n1", "Case 1: 1\nCase 2: 1\n")]
#[case("book", "0\n", "")]
#[case("password", "1 25 16 4 a b c c", "CCB\n")]
#[case("ghosts", "4\n1 1\na..A", "3\n")]
fn typed_files_just_work(#[case] problem: &str, #[case] input: &str, #[case] answers: &str) {
    assert_eq!(Shell::new().feed(&format!("fewest {problem}"), input).settled(), answers);
}

#[rstest]
#[case("ghosts warehouse.scen", "ghosts --scen warehouse.scen")]
#[case("ghosts warehouse.map", "--map warehouse.map")]
#[case("ghosts --scen warehouse.map", "--map warehouse.map")]
#[case("ghosts --scen ghosts.in", "ghosts ghosts.in")]
#[case("ghosts --scen warehouse.scen --map genomes.txt", "book --genomes genomes.txt")]
#[case("ghosts ghosts.in --check warehouse.scen", "ghosts --scen warehouse.scen")]
#[case("book mitochondria.gb", "book --genomes mitochondria.gb")]
#[case("book password.in", "password password.in")]
#[case("book --genomes book.in", "book book.in")]
fn a_file_in_the_wrong_role_gets_the_command_that_was_meant(
    #[case] given: &str,
    #[case] meant: &str,
) {
    let ran = Shell::new().run(&format!("fewest {given}"));
    assert!(ran.code == 2 && ran.stderr.contains(":1:1") && ran.stderr.contains(meant), "{ran}");
}
