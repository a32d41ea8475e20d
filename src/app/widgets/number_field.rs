//! A number that is dragged or typed. What is typed is taken whole, or refused with the reason.

#![expect(
    clippy::disallowed_types,
    reason = "this is the wrapper that all other code uses"
)]

use std::cell::Cell;
use std::ops::RangeInclusive;

use egui::emath::Numeric;
use egui::{Context, DragValue, Id, Key, Modifiers, Response, Ui, Widget};

/// Other ways to write a unit, after the one that fields show.
const UNIT_SPELLINGS: [&[&str]; 5] = [
    &["s", "sec", "secs", "second", "seconds"],
    &["°", "deg", "degree", "degrees"],
    &["×", "x", "times"],
    &["%", "percent"],
    &["units", "unit", "u"],
];

/// Why a text is not a field's number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Refusal {
    NotANumber,
    /// Such as "1,500", which is one and a half in some countries.
    AmbiguousComma,
    OutOfRange,
}

/// The numbers that a field takes, and their unit.
struct Accepted<'a> {
    range: RangeInclusive<f64>,
    is_whole: bool,
    unit: &'a str,
}

/// A field for a number, which is dragged or typed. The value changes once typing is over, and not
/// at all if Escape ends it.
pub struct NumberField<'a, N> {
    name: &'a str,
    value: &'a mut N,
    accepted: Accepted<'a>,
    label: &'a str,
    speed: f64,
    decimals: Option<i32>,
}

impl<'a, N: Numeric> NumberField<'a, N> {
    /// A field for `value`, with `name` for screen readers. A value outside `range` is left alone
    /// until it is edited.
    pub fn new(name: &'a str, value: &'a mut N, range: RangeInclusive<N>) -> Self {
        let range = range.start().to_f64()..=range.end().to_f64();
        let accepted = Accepted {
            range,
            is_whole: N::INTEGRAL,
            unit: "",
        };
        Self {
            name,
            value,
            accepted,
            label: "",
            speed: if N::INTEGRAL { 0.25 } else { 1.0 },
            decimals: None,
        }
    }

    /// Sets the unit, which is shown after the number and may be typed too.
    pub fn unit(mut self, unit: &'a str) -> Self {
        self.accepted.unit = unit;
        self
    }

    /// Sets the words before the field.
    pub fn label(self, label: &'a str) -> Self {
        Self { label, ..self }
    }

    /// Sets the change for each point that the pointer is dragged.
    pub fn speed(self, speed: f64) -> Self {
        Self { speed, ..self }
    }

    /// Sets the most decimals that are shown. With 0, the field takes only whole numbers.
    pub fn decimals(mut self, decimals: i32) -> Self {
        self.accepted.is_whole |= decimals == 0;
        Self {
            decimals: Some(decimals),
            ..self
        }
    }
}

impl<N: Numeric> Widget for NumberField<'_, N> {
    fn ui(self, ui: &mut Ui) -> Response {
        let Self {
            name,
            value,
            accepted,
            label,
            speed,
            decimals,
        } = self;
        let text_of = |number: f64| match decimals.map(|decimals| 10_f64.powi(decimals)) {
            Some(scale) => ((number * scale).round() / scale).to_string(),
            None => number.to_string(),
        };
        let shown = text_of(value.to_f64());
        if !label.is_empty() {
            ui.label(label);
        }
        // egui parses the text in two frames running, and sees Escape only in the first.
        let id = ui.next_auto_id();
        let is_abandoned = is_abandoned(ui, id);
        let refusal = Cell::new(None);
        let parse = |text: &str| {
            // The text may be rounded, so one that was not touched must not be read back.
            if is_abandoned || text == shown {
                return None;
            }
            accepted
                .parse(text)
                .map_err(|cause| refusal.set(Some(accepted.explain(text, cause))))
                .ok()
        };

        let gap = if matches!(accepted.unit, "" | "°" | "×" | "%") {
            ""
        } else {
            " "
        };
        let mut number = value.to_f64();
        let field = DragValue::new(&mut number)
            .range(accepted.range.clone())
            .clamp_existing_to_range(false)
            .update_while_editing(false)
            .speed(speed)
            .max_decimals_opt(if accepted.is_whole {
                Some(0)
            } else {
                decimals.map(|count| count as usize)
            })
            .suffix(format!("{gap}{}", accepted.unit))
            .custom_formatter(|number, _| text_of(number))
            .custom_parser(parse);
        let response = super::add_field(ui, field).accessible_name(name);
        if response.changed() {
            // The arrow keys step past a range.
            *value = N::from_f64(
                number
                    .min(*accepted.range.end())
                    .max(*accepted.range.start()),
            );
        }
        if let Some(reason) = refusal.take() {
            refuse(ui.ctx(), reason);
        }
        response
    }
}

/// Whether Escape has ended the last typing in a field. It takes the key, which would also close a dialog.
fn is_abandoned(ui: &Ui, field: Id) -> bool {
    let mark = field.with("abandoned");
    let (had_focus, has_focus) =
        ui.memory(|memory| (memory.had_focus_last_frame(field), memory.has_focus(field)));
    if had_focus && ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Escape)) {
        ui.data_mut(|data| data.insert_temp(mark, true));
    } else if has_focus {
        ui.data_mut(|data| data.remove::<bool>(mark));
    }
    ui.data(|data| data.get_temp(mark)).unwrap_or(false)
}

impl Accepted<'_> {
    /// Reads a typed number. It takes a decimal comma, the field's unit, and a percentage where the
    /// number is a share or a factor.
    fn parse(&self, text: &str) -> Result<f64, Refusal> {
        let text: String = text
            .split_whitespace()
            .collect::<String>()
            .replace('−', "-")
            .to_lowercase();
        let digits_end = text
            .rfind(|letter: char| letter.is_ascii_digit() || letter == '.')
            .map_or(0, |last| last + 1);
        let (digits, unit) = text.split_at(digits_end);
        let is_share = self.unit == "×" || self.unit.is_empty() && *self.range.end() <= 1.0;
        let exponent = match unit {
            _ if unit.is_empty() || self.is_own_unit(unit) => "",
            // As text, so that 7% is exactly what 0.07 would be.
            "%" if is_share => "e-2",
            _ => return Err(Refusal::NotANumber),
        };
        let number: f64 = (self.without_commas(digits)? + exponent)
            .parse()
            .map_err(|_| Refusal::NotANumber)?;
        let fits = self.range.contains(&number) && (!self.is_whole || number.fract() == 0.0);
        if fits {
            Ok(number)
        } else {
            Err(Refusal::OutOfRange)
        }
    }

    fn is_own_unit(&self, typed: &str) -> bool {
        let own = self.unit.replace(' ', "").to_lowercase();
        typed == own
            || UNIT_SPELLINGS
                .iter()
                .any(|spellings| spellings[0] == own && spellings.contains(&typed))
    }

    /// Rewrites digits without commas. A comma is a decimal point, unless it could also set off
    /// thousands.
    fn without_commas(&self, digits: &str) -> Result<String, Refusal> {
        let groups: Vec<&str> = digits
            .trim_start_matches('-')
            .split('.')
            .next()
            .unwrap_or_default()
            .split(',')
            .collect();
        let could_be_thousands = groups.len() > 1
            && (1..=3).contains(&groups[0].len())
            && !groups[0].starts_with('0')
            && groups[1..].iter().all(|group| group.len() == 3);
        let as_thousands = digits.replace(',', "");
        let is_surely_thousands = self.is_whole || groups.len() > 2 || digits.contains('.');
        // "1,500" is refused only where 1500 would be in range. Otherwise it can only mean 1.5.
        if could_be_thousands && is_surely_thousands {
            Ok(as_thousands)
        } else if could_be_thousands
            && as_thousands
                .parse()
                .is_ok_and(|number| self.range.contains(&number))
        {
            Err(Refusal::AmbiguousComma)
        } else {
            Ok(digits.replace(',', "."))
        }
    }

    /// The message for a refused text, which says what to write instead.
    fn explain(&self, text: &str, refusal: Refusal) -> String {
        let text = text.trim();
        let kind = if self.is_whole {
            "a whole number"
        } else {
            "a number"
        };
        let wanted = format!(
            "{kind} from {} to {} {}",
            self.range.start(),
            self.range.end(),
            self.unit
        );
        match refusal {
            Refusal::NotANumber => {
                format!("“{text:.40}” was not taken: write {}", wanted.trim_end())
            }
            Refusal::OutOfRange => {
                format!("“{text:.40}” is out of range: write {}", wanted.trim_end())
            }
            Refusal::AmbiguousComma => format!(
                "“{text:.40}” could mean two numbers: write {} or {}",
                text.replace(',', "."),
                text.replace(',', "")
            ),
        }
    }
}

/// The reason of this frame's refusal, in egui's memory.
#[derive(Clone, Default)]
struct Refused(String);

/// Tells the user, at the end of this frame, why what they typed was not taken.
pub fn refuse(ctx: &Context, reason: String) {
    ctx.data_mut(|data| _ = data.insert_temp(Id::NULL, Refused(reason)));
}

/// Takes the reason that [`refuse`] left, for the shell to show.
pub fn take_refusal(ctx: &Context) -> Option<String> {
    ctx.data_mut(|data| data.remove_temp(Id::NULL))
        .map(|Refused(reason)| reason)
}

#[cfg(test)]
mod tests {
    use super::Refusal::*;
    use super::*;

    #[test]
    fn numbers_are_read_as_people_type_them() {
        let share = Accepted {
            range: 0.0..=1.0,
            is_whole: false,
            unit: "",
        };
        let length = Accepted {
            range: -100_000.0..=100_000.0,
            is_whole: false,
            unit: "units",
        };
        let seconds = Accepted {
            range: 0.0..=120.0,
            is_whole: false,
            unit: "s",
        };
        let games = Accepted {
            range: 2.0..=20_000.0,
            is_whole: true,
            unit: "games each",
        };
        let percent = Accepted {
            range: 1.0..=99.0,
            is_whole: false,
            unit: "%",
        };
        let cases = [
            (&share, "0,8", Ok(0.8)),
            (&share, " 7 % ", Ok(0.07)),
            (&share, ".5", Ok(0.5)),
            (&share, "0,125", Ok(0.125)),
            (&share, "80", Err(OutOfRange)),
            (&share, "NaN", Err(NotANumber)),
            (&share, "inf", Err(NotANumber)),
            (&share, "", Err(NotANumber)),
            (&length, "7 units", Ok(7.0)),
            (&length, "−1 Unit", Ok(-1.0)),
            (&length, "1e3", Ok(1000.0)),
            (&length, "1e999", Err(OutOfRange)),
            (&length, "1,500", Err(AmbiguousComma)),
            (&length, "1,500.5", Ok(1500.5)),
            (&length, "80%", Err(NotANumber)),
            (&length, "7 s", Err(NotANumber)),
            (&seconds, "1,500 seconds", Ok(1.5)),
            (&seconds, "2 min", Err(NotANumber)),
            (&games, "10,000 games each", Ok(10_000.0)),
            (&games, "50,000", Err(OutOfRange)),
            (&games, "2,5", Err(OutOfRange)),
            (&percent, "42,5%", Ok(42.5)),
        ];
        for (accepted, text, wanted) in cases {
            assert_eq!(accepted.parse(text), wanted, "{text}");
        }
    }
}
