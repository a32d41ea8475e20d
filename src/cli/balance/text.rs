//! A balance report for the terminal.

use std::io::{self, Write};

use crate::study::balance::{BalanceReport, Table, Topic};

const COLUMN_GAP: usize = 2;

struct TableLine {
    is_warning: bool,
    cells: Vec<String>,
}

pub fn print(out: &mut impl Write, report: &BalanceReport) -> io::Result<()> {
    for headline in report.headlines() {
        writeln!(out, "{}.", headline.text)?;
    }
    if let Some(advice) = &report.findings.advice {
        writeln!(out, "{}", advice.headline(report.findings.target))?;
        for suggestion in advice.suggestions() {
            let words = suggestion
                .remedy
                .words(&report.base)
                .replace(char::is_control, " ");
            writeln!(out, "- {words}. {}", suggestion.outcome())?;
            writeln!(out, "  {}", suggestion.remedy.recipe(&report.base))?;
        }
    }
    for topic in Topic::ALL {
        let table = report.table(topic);
        if !table.rows.is_empty() {
            print_table(out, &table)?;
        }
    }
    Ok(())
}

fn print_table(out: &mut impl Write, table: &Table) -> io::Result<()> {
    writeln!(out, "\n{}. {}", table.title, table.note)?;
    let titles = table
        .columns
        .iter()
        .map(|&title| title.to_owned())
        .collect();
    let mut lines = vec![TableLine {
        is_warning: false,
        cells: titles,
    }];
    for row in &table.rows {
        let cells = row
            .cells
            .iter()
            .map(|cell| {
                cell.key
                    .unwrap_or(&cell.text)
                    .replace(char::is_control, " ")
            })
            .collect();
        lines.push(TableLine {
            is_warning: row.is_warning,
            cells,
        });
    }
    let width = |column: usize| {
        lines
            .iter()
            .map(|line| line.cells[column].chars().count())
            .max()
            .unwrap_or(0)
    };
    let widths: Vec<usize> = (0..table.columns.len()).map(width).collect();
    for line in &lines {
        let mut padded = String::new();
        for (cell, width) in line.cells.iter().zip(&widths) {
            padded += cell;
            padded += &" ".repeat(width - cell.chars().count() + COLUMN_GAP);
        }
        let mark = if line.is_warning { '!' } else { ' ' };
        writeln!(out, "{mark} {}", padded.trim_end())?;
    }
    Ok(())
}
