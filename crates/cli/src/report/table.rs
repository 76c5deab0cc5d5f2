//! `--csv`: some fields of each record, as a row under a header.

use std::borrow::Cow;

use serde::Serialize;
use serde_json::Value;

use crate::io::console::Printer;

pub struct Table {
    writer: csv::Writer<Printer>,
    /// The names of fields, of a record or of its `stats`.
    columns: Vec<&'static str>,
    has_header: bool,
}

impl Table {
    pub fn new(columns: Vec<&'static str>) -> Self {
        Self { writer: csv::Writer::from_writer(Printer), columns, has_header: false }
    }

    /// Prints the header, unless that is done. It waits for a row, so that a refusal prints none.
    pub fn begin(&mut self) {
        if !std::mem::replace(&mut self.has_header, true) {
            write(&mut self.writer, self.columns.iter().map(|&column| column.into()));
        }
    }

    pub fn row(&mut self, record: &impl Serialize) {
        self.begin();
        let record = serde_json::to_value(record).expect("a record has only strings as keys");
        let field = |column: &&str| record.get(column).unwrap_or(&record["stats"][column]);
        write(&mut self.writer, self.columns.iter().map(field).map(cell));
    }
}

fn write<'a>(writer: &mut csv::Writer<Printer>, cells: impl Iterator<Item = Cow<'a, str>>) {
    let written = writer.write_record(cells.map(|cell| cell.into_owned()));
    written.and_then(|()| Ok(writer.flush()?)).expect("every row has a cell for each column");
}

fn cell(value: &Value) -> Cow<'_, str> {
    // What a spreadsheet may take for the start of a formula, by OWASP's list.
    const FORMULA: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];
    match value {
        Value::Null => "".into(),
        Value::String(text)
            if text.starts_with(['\t', '\r', '\n']) || text.trim_start().starts_with(FORMULA) =>
        {
            format!("'{text}").into()
        }
        Value::String(text) => text.into(),
        // JSON would write a short time with an exponent.
        Value::Number(number) if number.is_f64() => {
            number.as_f64().unwrap_or(0.0).to_string().into()
        }
        other => other.to_string().into(),
    }
}
